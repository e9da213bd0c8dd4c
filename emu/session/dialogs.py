"""A dialog shows the user one card after another, and is written as a generator."""

from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import TypeVar

from emu.session.cards import Card, Choice, Text

ESCAPE, BACKSPACE, RETURN = "\x1b", "\x08", "\r"
CTRL_C, CTRL_Q, CTRL_X = "\x03", "\x11", "\x18"
# What the keys that have no character of their own type, by name. Up and down are as on later Apples.
NAMED_KEYS = {"left": BACKSPACE, "right": "\x15", "up": "\x0b", "down": "\n"}

_STEPS = {NAMED_KEYS["up"]: -1, NAMED_KEYS["down"]: 1, "\t": 1}

Outcome = TypeVar("Outcome")
# It yields a card, and is sent the number of the choice or the text that was entered.
# If the user cancels, it is dropped where it stands.
Dialog = Generator[Card, int | str, Outcome]


def pick(card: Card, outcomes: Mapping[Choice, Outcome]) -> Dialog[Outcome]:
    """Show a card with these choices, and return the outcome of the one that the user takes."""
    return list(outcomes.values())[int((yield card._replace(choices=tuple(outcomes))))]


def confirm(question: str, explanation: str) -> Dialog[bool]:
    card = Card(question, (Text(explanation),), selected=None)
    return (yield from pick(card, {Choice("Yes", "Y"): True, Choice("No", "N"): False}))


def ask(title: str, suggestion: str, button: str) -> Dialog[str]:
    """Ask for a line of text. Typing replaces the suggestion."""
    return str((yield Card(title, choices=(Choice(button),), selected=None, entry=suggestion)))


class Conversation:
    """A dialog under way. `card` is None once it is over.

    On a card that takes typing, the first choice is the button that enters the text.
    """

    def __init__(self, dialog: Dialog[None]) -> None:
        self._dialog = dialog
        self.card = next(dialog, None)
        self._entry_is_suggested = True

    def type(self, key: str) -> None:
        card = self.card
        if card is None:
            return
        keys = [choice.key for choice in card.choices]
        if key in (ESCAPE, CTRL_C):
            self.card = None if card.closable else card
        elif key in _STEPS:
            start = (0 if _STEPS[key] < 0 else -1) if card.selected is None else card.selected
            self.select((start + _STEPS[key]) % len(keys))
        elif card.entry is not None and key != RETURN:
            self.card = card._replace(entry=self._edited(card.entry, key), selected=None)
        elif key in (RETURN, " ") and (card.selected is not None or card.entry is not None):
            self.choose(card.selected or 0)
        elif key.upper() in keys:
            self.choose(keys.index(key.upper()))

    def select(self, number: int) -> None:
        if self.card and 0 <= number < len(self.card.choices):
            self.card = self.card._replace(selected=number)

    def choose(self, number: int) -> None:
        card = self.card
        if card is None or not 0 <= number < len(card.choices):
            return
        answer = card.entry.strip() if card.entry is not None and number == 0 else number
        if answer != "":
            self.card, self._entry_is_suggested = None, True  # and so it stays, should the dialog raise
            with suppress(StopIteration):
                self.card = self._dialog.send(answer)

    def _edited(self, entry: str, key: str) -> str:
        suggested, self._entry_is_suggested = self._entry_is_suggested, False
        if key.isprintable():
            return key if suggested else entry + key
        return {BACKSPACE: entry[:-1], CTRL_X: ""}.get(key, entry)
