import gzip
import os
import re
import shutil

import pytest
from django.templatetags.static import static

from config import release
from tests.support.server import Server

STYLE = "site/css/base.css"


def content(response):
    return b"".join(response)


def test_a_page_names_only_hashed_files_which_are_immutable(ada, bo, client):
    page = ada.browser().get(f"/matches/{ada.open_table(bo)}/").text
    files = re.findall(r'"(/[^"]+\.(?:js|css|svg|png))"', page)
    files = [file for file in files if not file.startswith("/matches/")]
    assert static("words.js") in files
    for file in files:
        assert file.startswith(f"/static/{release.static_folder().name}/")
        assert "immutable" in client.head(file)["Cache-Control"], file
    packed = client.get(static("words.js"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(content(packed)) == client.get("/words.js").content


def test_an_address_with_no_hash_is_kept_only_briefly(client):
    response = client.get(f"/static/{STYLE}")
    assert content(response) == content(client.get(static(STYLE)))
    assert response["Cache-Control"] == "max-age=60, public"


def test_an_unknown_release_never_gets_this_ones_file(client):
    response = client.get(f"/static/{'0' * 12}/{STYLE}")
    assert (response.status_code, response["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize("name", ["../../secret-key", "../lock", "site", "", "%00", "a" * 5000])
def test_nothing_but_static_files_is_sent(db, client, name):
    for folder in ("/static/", static("")):
        assert client.get(folder + name).status_code == 404


def test_any_change_gives_another_hash(tmp_path):
    sets = [{"a.js": b"1"}, {"a.js": b"2"}, {"b.js": b"1"}, {"a.js": b"1", "b.js": b""}]
    assert len({release.snapshot(files, tmp_path) for files in sets}) == len(sets)


def test_a_second_start_writes_only_what_is_damaged(tmp_path):
    files = {"cut.js": b"whole", "art/lost.svg": b"art", "sound.js": b"sound"}
    folder = release.snapshot(files, tmp_path)
    (folder / "cut.js").write_bytes(b"wh")
    shutil.rmtree(folder / "art")
    inode = (folder / "sound.js").stat().st_ino
    assert release.snapshot(files, tmp_path) == folder
    assert {name: (folder / name).read_bytes() for name in files} == files
    assert (folder / "sound.js").stat().st_ino == inode


def test_old_releases_go_unless_a_server_runs_them(tmp_path):
    running = release.snapshot({"a.js": b"running"}, tmp_path)
    os.utime(running.with_suffix(".used"), (0, 0))
    for age in range(1, 8):
        (tmp_path / f"old{age}").mkdir()
        (tmp_path / f"old{age}.used").touch()
        os.utime(tmp_path / f"old{age}.used", (100 - age, 100 - age))
    new = release.snapshot({"a.js": b"new"}, tmp_path)
    left = {path.name for path in tmp_path.iterdir() if path.is_dir()}
    assert left == {running.name, new.name, "old1", "old2", "old3", "old4"}


_SETTINGS = """
from config.settings import *
STATICFILES_DIRS = [{folder!r} + "/static"]
TEMPLATES[0]["DIRS"].insert(0, {folder!r} + "/templates")
"""


class Installed:
    """A page and its script, in a folder that a test can install another release over."""

    def __init__(self, folder):
        self.folder = folder
        for name in ("static", "templates"):
            (folder / name).mkdir()
        (folder / "site_settings.py").write_text(_SETTINGS.format(folder=str(folder)))

    def install(self, version):
        page = f"{{% load static %}}{version} {{% static 'app.js' %}}"
        (self.folder / "templates/offline.html").write_text(page)
        (self.folder / "static/app.js").write_text(version)

    def server(self, **env):
        env |= {"PYTHONPATH": str(self.folder), "DJANGO_SETTINGS_MODULE": "site_settings"}
        return Server(self.folder, env)


def get(server, path):
    return server.client().http.get(server.url + path).raise_for_status().text


@pytest.mark.slow
def test_an_upgrade_in_place_mixes_no_releases(tmp_path):
    site = Installed(tmp_path)
    site.install("old")
    with site.server().ready_made() as server:
        site.install("new-and-longer")
        version, old = get(server, "/offline/").split()
        assert (version, get(server, old), get(server, "/static/app.js")) == ("old",) * 3
        server.stop()
        server.start()
        version, new = get(server, "/offline/").split()
        assert (version, get(server, new)) == ("new-and-longer",) * 2
        assert get(server, old) == "old"


def test_a_release_that_another_server_adds_is_sent_too(client):
    client.head(static(STYLE))
    other = release.snapshot({STYLE: b"newer"}, release.static_folder().parent)
    assert content(client.get(f"/static/{other.name}/{STYLE}")) == b"newer"


@pytest.mark.slow
def test_debug_rereads_templates_and_static_files(tmp_path):
    site = Installed(tmp_path)
    with site.server(PLAZA_DEBUG="on").ready_made() as server:
        for version in ("first", "second"):
            site.install(version)
            assert get(server, "/offline/") == f"{version} /static/app.js"
            assert get(server, "/static/app.js") == version
