"""Finds the listings that come with the package, so that they can be named from any folder."""

from pathlib import Path, PurePath
from typing import NamedTuple

_FOLDER = "basic"


class Demo(NamedTuple):
    name: str  # as `listings` and the commands know it
    title: str
    summary: str


def listings() -> dict[str, Path]:
    """Return the file of each shipped listing by its name, such as "rocket"."""
    package = Path(__file__).parent
    in_wheel, in_clone = package / _FOLDER, package.parent / _FOLDER
    return {path.stem: path for path in sorted((in_wheel if in_wheel.is_dir() else in_clone).glob("*.bas"))}


def named(name: str | PurePath) -> Path | None:
    """Return the shipped listing that "rocket" or "basic/rocket.bas" names, or None for any other name.

    "rocket.bas" is not one, or a user's own file, looked for in the wrong folder, would silently become ours.
    """
    path = PurePath(name)
    return listings().get(path.stem if path == PurePath(_FOLDER, f"{path.stem}.bas") else str(path))


def demos() -> list[Demo]:
    """List the shipped listings whose first line describes them, as in `10 REM Title: what it shows`."""
    found = []
    for name, path in listings().items():
        _, keyword, remark = path.read_text(encoding="utf-8").partition("\n")[0].split(maxsplit=2)
        if keyword == "REM":
            title, _, summary = remark.partition(": ")
            found.append(Demo(name, title.capitalize(), summary.capitalize()))
    return found
