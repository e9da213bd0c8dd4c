"""What Undercut's page is made of."""

from pathlib import Path

from emu.web.bundle import Site
from pyundercut.lessons import pages

_PAGE = Path(__file__).with_name("page")


def site(with_champion: bool) -> Site:
    plain = Site()
    return Site(
        title="Undercut",
        script=_PAGE / "main.js",
        styles=[_PAGE / "undercut.css"],
        panels=[_PAGE / "play.html", *plain.panels, _PAGE / "learn.html"],
        module="pyundercut.web.app",
        data={f"pyundercut/lessons/pages/{path.name}": path for path in pages()},
        numpy=with_champion,
        lacking_numpy="the champion is left out, since this build has no numpy; --champion asks for it",
    )
