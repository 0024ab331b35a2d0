"""Import cycles between modules. import-linter holds the layers, which are between packages."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def require_no_cycle(*packages):
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()


def test_no_modules_import_one_another_in_a_circle():
    require_no_cycle("accounts", "config", "games", "leaderboards")


@pytest.mark.parametrize("place", ["def later():", "if TYPE_CHECKING:"])
def test_an_import_that_is_put_off_counts_too(tmp_path, monkeypatch, place):
    (package := tmp_path / "circle").mkdir()
    (package / "__init__.py").touch()
    (package / "one.py").write_text("from circle import other\n")
    (package / "other.py").write_text(f"{place}\n    from circle import one\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CycleError):
        require_no_cycle("circle")
