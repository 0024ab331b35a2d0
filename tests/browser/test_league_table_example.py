"""The TypeScript example, built as the manual says, on another origin than the site's."""

import json
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.browser.visitor import expect
from tests.support.needs import missing, need
from tests.support.server import ROOT

EXAMPLE = ROOT / "examples/league-table"
# A body needs no field that has a default, a tuple has its length, and `game` narrows a match.
TYPES = """
import type { components } from "./plaza.js";
type Schemas = components["schemas"];
export const table: Schemas["CitiesNewTable"] = { game: "cities", seats: 2 };
// @ts-expect-error
export const pick: Schemas["TwoCitiesPick"] = { type: "pick", tiles: ["S"] };
export const moves = (match: Schemas["Envelope"]): Schemas["CitiesMove"][] =>
  match.game === "cities" ? match.legal : [];
"""


def run(folder, tool, *arguments):
    if not (program := ROOT / "node_modules/.bin" / tool).exists():
        missing(f"{tool}, which scripts/test-js installs,")
    done = subprocess.run([need("node"), program, *arguments], cwd=folder, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b""), done.stdout.decode()


@pytest.fixture
def elsewhere(server, tmp_path):
    """The address of the built example."""
    for name in ("index.html", "package.json", "table.ts", "tsconfig.json"):
        shutil.copy(EXAMPLE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    document = server.client().get("schema/")
    (tmp_path / "schema.json").write_text(json.dumps(document))
    run(tmp_path, "openapi-typescript", "schema.json", "-o", "plaza.d.ts")
    types = (tmp_path / "plaza.d.ts").read_text()
    ids = [op["operationId"] for methods in document["paths"].values() for op in methods.values()]
    assert [name for name in ids if f'operations["{name}"]' not in types] == []
    assert '"/ws/' not in types
    (tmp_path / "types.ts").write_text(TYPES)
    both = {"extends": "./tsconfig.json", "files": ["table.ts", "types.ts"]}
    (tmp_path / "both.json").write_text(json.dumps(both))
    run(tmp_path, "tsc", "-p", "both.json")
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/"
        host.shutdown()


def test_it_type_checks_and_follows_a_result_and_a_ruling(elsewhere, visit, server):
    organiser, ada, bo = server.players(3)
    league = f"leagues/{organiser.name}"
    organiser.post("leagues/", slug=organiser.name, name="<b>Quay</b>", game="cities", seats=2)
    for player in (ada, bo):
        player.post(f"{league}/join/")
    match = organiser.post(f"{league}/seasons/")["divisions"][0]["matches"][0]
    page = visit().page
    page.add_init_script("const wait = setTimeout; window.setTimeout = (then) => wait(then, 300);")
    page.goto(f"{elsewhere}?site={server.url}&league={organiser.name}")
    expect(page.locator("h1")).to_have_text("<b>Quay</b>")
    expect(page.locator("#results")).to_have_text("None yet")
    played = page.get_by_role("row").filter(has_text=ada.name).get_by_role("cell").nth(2)
    expect(played).to_have_text("0")

    for player in (ada, bo):
        player.post(f"matches/{match}/resign/")
    expect(page.locator("#results")).to_contain_text(f"{ada.name} resigned")
    expect(played).to_have_text("1")
    organiser.post(f"matches/{match}/rulings/", action="void", reason="To see it shown.")
    expect(page.locator("#results li")).to_contain_text(["Void: "])
    expect(page.locator("#results li")).to_have_count(1)
    expect(played).to_have_text("0")


def test_it_names_the_versions_that_are_tested():
    own, ours = (json.loads((each / "package.json").read_text()) for each in (EXAMPLE, ROOT))
    assert (own["dependencies"] | own["devDependencies"]).items() <= ours["devDependencies"].items()
