"""Answers Undercut's page."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from emu import InputError
from emu.listing import read_listing
from emu.web import live
from emu.web.live import FRONT_END, Link, Notes, Slot, Tab
from pyundercut.match.terms import OPPONENTS, Opponent
from pyundercut.web.game import Game

if TYPE_CHECKING:
    from pyundercut.web.learning import Learning

_CHAMPION = "champion"


class App(live.App):
    first_tab = "play"

    @cached_property
    def game(self) -> Game:
        return Game(self._opponents, FRONT_END._replace(notebook=Notes(self.shelf)), self._new_slot())

    @cached_property
    def learning(self) -> "Learning":
        from pyundercut.web.learning import Learning

        return Learning(self._opponents, self._new_slot(), self)

    def tab_named(self, name: str) -> Tab:
        return self.game if name == "play" else self.learning if name == "learn" else self.workshop

    def tab_for(self, link: Link) -> str:
        if "program" in link or link.get("tab") == "program":
            return "program"
        return "learn" if "lesson" in link or link.get("tab") == "learn" else "play"

    def second_try(self, call: list[Any]) -> list[Any]:
        """A card cannot be answered twice, so a choice of the champion on one is made again directly."""
        tab = "game" if self.tab is self.game else "learning"
        if call[0] == "tick":  # the tab was opening on a stored match
            return ["follow", ""]
        return [f"{tab}.change", {"opponent": _CHAMPION}] if call[0] in ("choose", "key") else call

    def edit(self, shipped: str, name: str, line: int) -> None:
        """Open the pupil's own version of a shipped listing in the editor."""
        self.show("program")
        self.workshop.edit(name, "".join(f"{row}\n" for row in read_listing(shipped).typed), line)

    def own_version(self, name: str) -> str:
        if self.shelf.kind(name) != "program":
            raise InputError(f"There is no {name} among your work. Open the listing in the editor first.")
        return self.shelf.read(name).decode(errors="replace")

    @property
    def _opponents(self) -> list[Opponent]:
        return [each for each in OPPONENTS if "numpy" in self.parts or each.name != _CHAMPION]

    def _new_slot(self) -> Slot:
        return Slot(self.shelf, "program", self.tell)
