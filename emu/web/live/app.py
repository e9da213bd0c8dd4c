"""Answers the page. A request is a JSON list: the name of a method, and then its arguments."""

import json
from base64 import b64decode
from functools import cached_property
from operator import attrgetter
from time import monotonic
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from emu.errors import InputError
from emu.session.dialogs import NAMED_KEYS
from emu.session.session import Session
from emu.web.live import links
from emu.web.live.inspection import Inspection, Sights
from emu.web.live.links import Link
from emu.web.live.remedies import for_the_page
from emu.web.live.screen import Screen
from emu.web.live.shelf import Shelf
from emu.web.live.tab import Tab
from emu.web.live.wire import Changes, State, to_json

if TYPE_CHECKING:
    from emu.web.live.workshop import Workshop

_MESSAGE_SECONDS = 20
# The page makes these requests by itself. Any other is something that the user has done.
_UNBIDDEN = (
    "start",
    "tick",
    "tell",
    "controls",
    "stored_elsewhere",
    "workshop.editor.as_python",
    "workshop.editor.check",
    "workshop.editor.colours",
)
_SWITCHES = {"inspect": Session.toggle_inspector, "turbo": Session.toggle_turbo, "reset": Session.reset}


class App:
    """A site with more tabs overrides `first_tab`, `tab_named` and `tab_for`."""

    first_tab = "program"

    def __init__(self) -> None:
        self.inspection = Inspection(lambda: self.session)
        self.parts: list[str] = []  # of the bundle, which the page can load
        self._tab = self.first_tab
        self.shelf = Shelf("", {})
        self._file: list[str] | None = None
        self._screen = Screen()
        self._changes = Changes()
        self._message, self._message_ends = "", 0.0
        self._followed: tuple[str, object] = ("", None)  # the last link, and the place that it led to

    def answer(self, request: str) -> str:
        """Call a method, and reply with its `result` and with what the page must `store`.

        If it wants a part of the bundle that is not loaded, the reply says what it `needs`.
        """
        method, *values = call = json.loads(request)
        reply: dict[str, object] = {}
        try:
            if method not in _UNBIDDEN:
                self.tell("")
                self.tab.keep_up()
            reply["result"] = attrgetter(method)(self)(*values)
        except InputError as error:
            self.tell(for_the_page(error))
        except ModuleNotFoundError as error:
            if error.name not in self.parts:
                raise
            self.tell(f"Loading {error.name}…")
            reply["needs"] = {"part": error.name, "retry": self.second_try(call)}
        if writes := self.shelf.take_writes():
            reply["store"] = writes
        return to_json(reply)

    def second_try(self, call: list[Any]) -> list[Any]:
        return call

    def start(self, page: str, stored: dict[str, str], file: list[str] | None, parts: list[str]) -> None:
        """Take the page's name, all that is in storage, and the name and base64 of the page's own file."""
        self.shelf, self._file, self.parts = Shelf(page, stored), file, parts

    @cached_property
    def workshop(self) -> "Workshop":
        from emu.web.live.opening import recognised
        from emu.web.live.workshop import Workshop

        own_file = next(recognised([(self._file[0], b64decode(self._file[1]))])) if self._file else None
        return Workshop(self.shelf, own_file, self.tell)

    def tab_named(self, name: str) -> Tab:
        return self.workshop

    def tab_for(self, link: Link) -> str:
        return "program"

    @property
    def tab(self) -> Tab:
        return self.tab_named(self._tab)

    @property
    def session(self) -> Session:
        return self.tab.session

    def tick(self, sights: Sights) -> State:
        """Let a frame's time pass, and return what has changed."""
        session = self.session
        session.pacer.begin_frame()
        session.tick()
        view = session.view()
        message = self._message if monotonic() < self._message_ends else ""
        state: State = {
            "tab": self._tab,
            "address": self._address(),
            "message": view.message or message,
            "card": view.card,
            "switches": {
                "turbo": session.turbo,
                "inspector": bool(session.inspector),
                "colour": self._screen.colour,
            },
        }
        state |= self._screen.picture(view) | self.tab.state() | self.inspection.state(sights)
        return self._changes.among(state) | self._screen.sound(session)

    def tell(self, message: str) -> None:
        self._message, self._message_ends = message, monotonic() + _MESSAGE_SECONDS

    def key(self, key: str, repeated: bool) -> None:
        """Take a character, or the name of an arrow."""
        key, board = NAMED_KEYS.get(key, key), self.session.inspector
        if not (board and board.type(key)):
            self.tab.key(key, repeated)

    def paste(self, text: str) -> None:
        self.tab.paste(text)

    def choose(self, number: int) -> None:
        self.session.overlay.choose(number)

    def controls(self, paddles: list[int], buttons: list[bool]) -> None:
        if live := self.session.live:
            live.set_controls(paddles, buttons)

    def flip(self, switch: str) -> None:
        if switch == "colour":
            self._screen.change_colour()
        else:
            with self.session.overlay.reporting():
                _SWITCHES[switch](self.session)

    def show(self, tab: str) -> None:
        self._tab = tab

    def open(self, files: list[list[str]]) -> None:
        """Take the name and base64 of each file that was chosen or dropped."""
        self.show("program")
        self.workshop.open([(name, b64decode(data)) for name, data in files])

    def follow(self, fragment: str) -> None:
        self._changes.forget("address")  # the browser has changed it
        link = links.read(fragment)
        self.show(self.tab_for(link))
        self.tab.follow(link)
        self._followed = fragment, (self._tab, self.tab.revision)

    def share(self) -> dict[str, str]:
        link, words = self.tab.share()
        return {"fragment": links.write(link), "words": words}

    def stored_elsewhere(self, key: str, entry: str | None) -> None:
        new_name = self.shelf.new_name(key)
        self.shelf.changed(key, entry)
        if workshop := vars(self).get("workshop"):  # there is none until it has been on show
            workshop.follow_other_tabs(new_name)

    def _address(self) -> str:
        """A link stays in the address bar only until the user moves on, so that a reload shows their work."""
        fragment, place = self._followed
        if place == (self._tab, self.tab.revision):
            return fragment
        return "" if self._tab == self.first_tab else urlencode({"tab": self._tab, **self.tab.address()})
