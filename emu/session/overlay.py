"""What a session says to the user over the screen: a card, and a message that fades."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from emu.errors import InputError, Note, Remedy
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.session.cards import Card
from emu.session.dialogs import Conversation, Dialog
from emu.session.pacing import Pacer

_MESSAGE_SECONDS, _MESSAGE_SECONDS_A_LETTER = 2, 0.06


def _no_dialog() -> Dialog[None]:
    yield from ()


class Overlay:
    def __init__(self, pacer: Pacer, remedies: Mapping[Remedy, str]) -> None:
        self._pacer, self._remedies = pacer, remedies
        self.conversation = Conversation(_no_dialog())
        self._message, self._message_ends = "", 0

    @property
    def card(self) -> Card | None:
        return self.conversation.card

    @property
    def message(self) -> str:
        return self._message if self._pacer.cycles < self._message_ends else ""

    def tell(self, *notes: str) -> None:
        self._message = "; ".join(Note(note).worded(self._remedies) for note in notes)
        seconds = _MESSAGE_SECONDS + _MESSAGE_SECONDS_A_LETTER * len(self._message)
        self._message_ends = self._pacer.cycles + round(seconds * CYCLES_PER_SECOND)

    def start(self, dialog: Dialog[None]) -> None:
        """Begin a dialog, in place of any that is under way."""
        self.conversation.card, self._message = None, ""
        self.conversation = Conversation(dialog)

    def choose(self, number: int) -> None:
        """Take one of the card's choices, as when it is clicked."""
        with self.reporting():
            self.conversation.choose(number)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal as a message, and go on."""
        try:
            yield
        except InputError as error:
            self.tell(Note(error))
        except OSError as error:
            self.tell(f"{error.filename}: {error.strerror}")
