"""Commands, and the menu that lists them."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from emu.session.cards import Card, Choice
from emu.session.dialogs import Dialog, pick

MENU_KEY = "Ctrl-O"


class Group(Enum):
    """The parts of the menu, from top to bottom."""

    CALLER = auto()
    PROGRAM = auto()
    MACHINE = auto()
    DESKTOP = auto()
    LAST = auto()


class Command(NamedTuple):
    """A session keeps each command under the name of its key, such as "F2", or else under a word."""

    label: str
    act: Callable[[], Dialog[None] | None]
    letter: str = ""  # which chooses it in the menu; without one it is not listed there
    group: Group = Group.CALLER
    setting: Callable[[], str] | None = None  # says how it stands now
    hint: str = ""  # for the few that are named on the status bar


def is_key(name: str) -> bool:
    return bool(re.fullmatch(r"F\d+|Ctrl-.", name))


def on_or_off(on: object) -> str:
    return "on" if on else "off"


def menu(commands: Mapping[str, Command]) -> Dialog[None]:
    listed = {}
    for name, command in sorted(commands.items(), key=lambda item: item[1].group.value):
        if command.letter:
            label = f"{command.label}: {command.setting()}" if command.setting else command.label
            listed[Choice(label, command.letter, name if is_key(name) else "", command.group.name)] = command
    chosen = yield from pick(Card("Menu"), listed)
    yield from chosen.act() or ()
