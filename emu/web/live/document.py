"""The text in the editor, and how it keeps in step with the program in the machine."""

from emu.engine import Wait
from emu.listing import Listing
from emu.listing.tail import tail_in
from emu.machine import Machine
from emu.web.live import editing
from emu.web.live.shelf import Slot

UNTITLED = "untitled.bas"


class Document:
    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.text = ""
        self.revision = 0
        self.is_ahead = False  # it has edits that the machine has not been given
        self.replacement: dict[str, object] = {}  # the last text that the page did not type itself
        self._in_machine = Listing(())
        self.begin(UNTITLED, "")

    def begin(self, name: str, text: str) -> None:
        """Turn to another program. The one before stays on the shelf."""
        self.slot.begin(name)
        self._replace(text, afresh=True)

    def take(self, name: str) -> None:
        """Turn to a program that is on the shelf."""
        self._replace(self.slot.take(name).decode(errors="replace"), afresh=True)

    def keep(self) -> None:
        self.slot.keep(self.text.encode(errors="replace"))

    def edit(self, text: str) -> None:
        """Take the text as the user has typed it."""
        self.text, self.is_ahead = text, True
        self.revision += 1
        self.keep()

    def change(self, text: str) -> None:
        """Change the text for the user, who can undo that."""
        self._replace(text, afresh=False)
        self.keep()

    def hand_over(self, lower_case: bool) -> Listing:
        """Return the program, which the caller must load. Raise InputError if it cannot be loaded."""
        self._in_machine, self.is_ahead = editing.listing_of(self.text, lower_case), False
        return self._in_machine

    def follow(self, machine: Machine) -> None:
        """Show lines that were typed at the prompt, or another program that has come from the disk."""
        at_prompt = machine.engine.waiting_for() is Wait.PROMPT
        if self.is_ahead or not (at_prompt or machine.engine.position()):
            return
        before, lines = self._in_machine, tuple(machine.program)
        if lines == before.lines:
            return
        is_one_line_typed = len(lines) == 1 and len(before.lines) <= 1
        is_another = set(lines).isdisjoint(before.lines) and not is_one_line_typed
        if not (is_another or at_prompt):
            return
        text = editing.rewritten(before, lines, tail_in(machine.bus.memory), machine.lower_case)
        if is_another:
            self.begin(UNTITLED, text)
        else:
            self.change(text)
        if at_prompt and lines:
            self.keep()
        self._in_machine, self.is_ahead = Listing(lines, typed=tuple(text.splitlines())), False

    def _replace(self, text: str, afresh: bool) -> None:
        self.text, self.is_ahead = text, True
        self.revision += 1
        self.replacement = {"text": text, "afresh": afresh, "serial": self.revision}
