"""Copies into a port the helpers that it uses, and no others."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

_HELPERS = Path(__file__).with_name("helpers")
_ALWAYS = ("plain", "terminal", "trapping", "files")
_MODULES = (*_ALWAYS, "exact")


class Helper(NamedTuple):
    source: str
    needs: frozenset[str]
    place: tuple[int, int] = (0, 0)  # its module and its row, which give the order in the port


class Picked(NamedTuple):
    imports: str
    helpers: str


def helper_names() -> set[str]:
    return {name for module in _MODULES for name in _helpers_in(module)}


def pick(code: str, is_exact: bool) -> Picked:
    """Find what some code needs. Of two helpers with one name, the port gets the one that suits it."""
    wanted = _free_names(ast.parse(code))
    known = {name: helper for module in _ALWAYS[::-1] for name, helper in _helpers_in(module).items()}
    for module, is_used in (
        ("exact", is_exact),
        ("terminal", not wanted.isdisjoint(["screen", "keyboard", "get_key", "read_key"])),
        ("trapping", "trap" in wanted),
    ):
        known |= _helpers_in(module) if is_used else {}
    if "dos" in wanted:
        source, needs, place = known["ask"]
        known["ask"] = Helper(source.replace("read_line", "read_reply"), needs | {"read_reply"}, place)
    del known["DATA"]
    found: set[Helper] = set()
    while more := {known[name] for name in wanted & known.keys()} - found:
        found |= more
        wanted = {name for helper in more for name in helper.needs}
    sources = list(dict.fromkeys(each.source for each in sorted(found, key=lambda each: each.place)))
    imports = [each for each in sources if each.startswith(("import ", "from "))]
    return Picked(_imports(imports), "\n\n\n".join(each for each in sources if each not in imports))


def _imports(rows: list[str]) -> str:
    members: dict[str, list[str]] = {}
    for _, module, _, name in sorted(row.split() for row in rows if row.startswith("from")):
        members.setdefault(module, []).append(name)
    lines = [f"from {module} import {', '.join(names)}" for module, names in members.items()]
    ours = [line for line in lines if line.startswith("from emu")]
    library = [
        *sorted(row for row in rows if row.startswith("import")),
        *(it for it in lines if it not in ours),
    ]
    return "\n\n".join(filter(None, map("\n".join, (library, ours))))


@cache
def _helpers_in(module: str) -> dict[str, Helper]:
    text = (_HELPERS / f"{module}.py").read_text(encoding="utf-8")
    rows, helpers = text.splitlines(), {}
    for node in ast.parse(text).body[1:]:
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        while rows[first - 2].startswith("#"):
            first -= 1
        source = "\n".join(row.partition("  # type: ignore")[0] for row in rows[first - 1 : node.end_lineno])
        helper = Helper(source, frozenset(_free_names(node)), (_MODULES.index(module), first))
        if isinstance(node, ast.Import):
            helpers[node.names[0].name] = helper
        elif isinstance(node, ast.ImportFrom) and ".helpers." not in str(node.module):
            helpers |= {
                it.name: Helper(f"from {node.module} import {it.name}", frozenset()) for it in node.names
            }
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            helpers[node.name] = helper
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (
                it for it in ast.walk(node) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
            )
            helpers |= {name.id: helper for name in stored}
    return helpers


def _free_names(node: ast.AST) -> set[str]:
    """List the names that some code reads, leaving out each function's own."""
    inner = set[str]().union(*map(_free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef):
        parts = list(ast.walk(node))
        own = {it.id for it in parts if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
        shared = {name for it in parts if isinstance(it, ast.Global) for name in it.names}
        return inner - own - {it.arg for it in parts if isinstance(it, ast.arg)} | shared
    return inner | {node.id} if isinstance(node, ast.Name) else inner
