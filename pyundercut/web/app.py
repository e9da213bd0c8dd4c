"""Answers Undercut's page."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from emu.web import live
from emu.web.live import Link, Tab
from pyundercut.web.game import CHAMPION, Game

if TYPE_CHECKING:
    from pyundercut.web.learning import Learning


class App(live.App):
    first_tab = "play"

    @cached_property
    def game(self) -> Game:
        return Game(has_champion="numpy" in self.parts)

    @cached_property
    def learning(self) -> "Learning":
        from pyundercut.web.learning import Learning

        return Learning(has_champion="numpy" in self.parts)

    def tab_named(self, name: str) -> Tab:
        return self.game if name == "play" else self.learning if name == "learn" else self.workshop

    def tab_for(self, link: Link) -> str:
        if "program" in link:
            return "program"
        return link["tab"] if link.get("tab") in ("program", "learn") else "play"

    def second_try(self, call: list[Any]) -> list[Any]:
        """A card cannot be answered twice, so a choice of the champion on one is made again directly."""
        tab = "game" if self.tab is self.game else "learning"
        return [f"{tab}.change", {"opponent": CHAMPION}] if call[0] in ("choose", "key") else call
