"""Lists the parts that each part may import, and holds the source to that."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

ANYWHERE = "errors text shipped host"
EMU = {
    "errors": "",
    "text": "",
    "shipped": "",
    "host": "",
    "applesoft": "",
    "hardware": "applesoft.memory applesoft.routines",
    "cpu": "hardware",
    "engine": "applesoft hardware cpu",
    "peripherals": "applesoft hardware cpu engine",
    "video": "hardware engine",
    "listing": "applesoft",
    "scans": "applesoft hardware peripherals listing",
    "disk": "applesoft listing",
    "dos": "applesoft hardware cpu engine disk",
    "interpreter": "applesoft hardware cpu engine peripherals",
    "rom": "applesoft hardware cpu engine",
    "machine": "applesoft hardware engine peripherals video listing disk dos interpreter rom",
    "porting": "applesoft hardware engine peripherals listing disk machine",
    "porting.explore": "applesoft hardware engine listing machine porting",
    "porting.compare": "applesoft hardware engine listing porting",
    "porting.prove": "applesoft hardware engine listing porting porting.explore porting.compare",
    "porting.translate": "applesoft listing porting",
    "inspector": "applesoft hardware cpu engine video machine",
    "session": "applesoft hardware engine video listing disk machine inspector",
    "ui": "hardware video machine inspector session",
    "web": """applesoft hardware engine video listing scans disk rom machine inspector session
        porting.translate""",
    "cli": """hardware peripherals video listing scans disk machine inspector session ui web
        porting porting.explore porting.compare porting.prove porting.translate""",
}
GAMES = {
    "games": "",
    "tables": "",
    "original": "",
    "solve": "games tables",
    "referee": "games",
    "prices": "games original",
    "players": "games solve original prices",
    "verify": "games original prices players",
    "arena": "games tables players",
    "lessons": "games solve players arena",
    "duel": "games players",
    "match": "games prices players",
    "web": "games prices lessons match",
    "cli": "games solve referee prices players verify arena duel match web",
}
# The only modules of `emu` that the games may import.
FACE = """emu emu.applesoft emu.hardware emu.listing emu.machine emu.text emu.porting.randomness
emu.host emu.host.commands emu.host.parallel emu.host.processes
emu.session emu.ui emu.ui.controls emu.ui.sound emu.ui.tty
emu.cli.camera emu.cli.options emu.cli.web emu.web.bundle emu.web.live"""
# These only gather the public names of what is under them.
GATHERERS = {"emu", "emu.porting", "emu.porting.assertions", "pyundercut"}

ALLOWED = {
    f"{package}.{part}": {f"{package}.{name}" for name in f"{part} {names}".split()}
    | {f"emu.{name}" for name in ANYWHERE.split() if package == "emu"}
    for package, parts in (("emu", EMU), ("pyundercut", GAMES))
    for part, names in parts.items()
}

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


def part_of(module):
    return max((part for part in ALLOWED if f"{module}.".startswith(f"{part}.")), key=len, default=None)


def is_on_the_face(module, other):
    return module.startswith("pyundercut") and other in FACE.split()


def test_a_part_imports_only_what_is_listed_for_it():
    pairs = [(module, other) for module in PATHS.keys() - GATHERERS for other in imported_by(module)]
    assert len(pairs) > 500
    assert [
        (module, other)
        for module, other in sorted(pairs)
        if not {other, part_of(other)} & ALLOWED[part_of(module)] and not is_on_the_face(module, other)
    ] == []


def test_the_parts_form_no_circle():
    edges = {part: {part_of(other) for other in others} - {part} for part, others in ALLOWED.items()}
    bases = {f"emu.{name}" for name in ANYWHERE.split()}
    assert list(TopologicalSorter(edges | dict.fromkeys(bases, ())).static_order())


def test_the_games_use_all_of_their_face():
    used = {other for module in modules_of("pyundercut") for other in imported_by(module)}
    assert {other for other in used if other.startswith("emu")} == set(FACE.split())


def test_there_is_no_import_circle():
    order = TopologicalSorter({module: imported_by(module) for module in PATHS}).static_order()
    assert set(order) == PATHS.keys()


def modules_of(package):
    return [module for module in PATHS if module.startswith(package)]


@pytest.mark.parametrize(
    ("package", "unwanted"),
    [
        ("emu.scans", {"emu.interpreter"}),
        ("emu.porting", {"emu.scans"}),
        ("emu.session", {"pygame", "numpy", "PIL"}),
    ],
)
def test_a_light_package_loads_nothing_heavy(package, unwanted):
    code = f"import sys, {', '.join(modules_of(package))}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert package in loaded.split()
    assert not unwanted & set(loaded.split())
