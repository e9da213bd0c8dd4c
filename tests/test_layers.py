"""Holds the packages to the order in docs/develop/architecture.md."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

EMU = """errors text shipped applesoft host hardware cpu engine peripherals listing disk interpreter rom dos scans
video machine porting inspector session ui web cli"""
GAMES = "games tables solve referee original prices players verify arena lessons duel match web cli"
LAYERS = [f"emu.{name}" for name in EMU.split()] + ["emu"]
LAYERS += [f"pyundercut.{name}" for name in GAMES.split()] + ["pyundercut"]

PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("emu", "pyundercut")
    for path in (ROOT / package).rglob("*.py")
    if "node_modules" not in path.parts
}


def imported_by(module):
    """Those of our modules that it imports anywhere, in functions and for type checking too."""
    found = set()
    for node in ast.walk(ast.parse(PATHS[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            members = [f"{node.module}.{alias.name}" for alias in node.names]
            found |= {member if member in PATHS else node.module for member in members}
    return found & PATHS.keys() - {module}


def rank(module):
    return LAYERS.index(".".join(module.split(".")[:2]))


def test_a_package_imports_only_from_those_above_it():
    pairs = [(module, other) for module in PATHS for other in imported_by(module)]
    assert len(pairs) > 500
    assert [(module, other) for module, other in pairs if rank(other) > rank(module)] == []


def test_there_is_no_import_circle():
    order = TopologicalSorter({module: imported_by(module) for module in PATHS}).static_order()
    assert set(order) == PATHS.keys()


def modules_of(package):
    return [module for module in PATHS if module.startswith(package)]


@pytest.mark.parametrize(
    ("package", "unwanted"),
    [("emu.scans", {"emu.interpreter"}), ("emu.session", {"pygame", "numpy", "PIL"})],
)
def test_a_light_package_loads_nothing_heavy(package, unwanted):
    code = f"import sys, {', '.join(modules_of(package))}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert package in loaded.split()
    assert not unwanted & set(loaded.split())
