"""Follows the imports of the page's scripts. The browser links them by an import map, so no bundler runs."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[3]  # which holds our packages
_EDITOR = _ROOT / "emu/web/page/editor.js"
_PLAIN_EDITOR = _EDITOR.with_name("plain-editor.js")
_IMPORT = re.compile(
    r"""(^(?:import|export)\b[^;'"]*?\bfrom |\bawait import\()["']([^"']+)["']""", re.MULTILINE
)


def name_of(script: Path) -> str:
    return script.resolve().relative_to(_ROOT).as_posix()


def modules(entry: Path, libraries: Path | None) -> dict[str, str]:
    """Return the text of each module by its name, with its imports rewritten to those names.

    `libraries` is the node_modules folder. Without one, the editor is a plain one.
    """
    found: dict[str, str] = {}

    def add(name: str, path: Path) -> str:
        if name not in found:
            found[name] = ""  # in case of a circle
            text = path.read_text(encoding="utf-8")
            found[name] = _IMPORT.sub(lambda match: f'{match[1]}"{follow(match[2], path)}"', text)
        return name

    def follow(specifier: str, importer: Path) -> str:
        if not specifier.startswith("."):
            assert libraries, f"only the editor may import a library, and {importer} does"
            return add(specifier, _main_module(libraries / specifier))
        path = (importer.parent / specifier).resolve()
        return add(name_of(path), _PLAIN_EDITOR if path == _EDITOR and not libraries else path)

    add(name_of(entry), entry)
    return found


def licences(names: Iterable[str], libraries: Path | None) -> Iterator[str]:
    for name in names if libraries else ():
        for file in sorted(Path(libraries or "", name).glob("LICENSE*")):
            yield f"== {name} ==\n\n{file.read_text(encoding='utf-8')}"


def _main_module(package: Path) -> Path:
    return package / str(json.loads((package / "package.json").read_bytes())["exports"]["import"])
