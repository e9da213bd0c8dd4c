"""A card is a menu, a question or a page of help, as plain data that any front end can draw."""

from enum import StrEnum, auto
from typing import NamedTuple


class Tone(StrEnum):
    PLAIN = auto()
    FAINT = auto()
    STRONG = auto()
    GOOD = auto()
    BAD = auto()


class Text(NamedTuple):
    """A paragraph, which is wrapped to fit. An empty one is a blank row."""

    words: str = ""
    tone: Tone = Tone.PLAIN


class Chart(NamedTuple):
    """A bar for each value, from left to right. Above zero is good, and below it is bad."""

    values: tuple[int | float, ...]


class Choice(NamedTuple):
    label: str
    key: str = ""  # a capital or a digit that chooses it at once
    detail: str = ""  # its present setting, or a few words about it
    group: str = ""  # neighbours in one group are drawn together


class Card(NamedTuple):
    title: str
    body: tuple[Text | Chart, ...] = ()
    choices: tuple[Choice, ...] = ()
    selected: int | None = 0  # the choice that Return takes
    entry: str | None = None  # what has been typed so far, if the card takes typing
    tone: Tone = Tone.STRONG  # of the title
    closable: bool = True  # by Esc
    least_columns: int = 36  # in which it reads well
