"""The text in the editor, and how it keeps in step with the program in the machine."""

from emu.applesoft.tokens import Line
from emu.engine import Wait
from emu.listing import Listing
from emu.listing.escapes import listing_text
from emu.listing.tail import tail_in
from emu.machine import Machine
from emu.web.live import editing
from emu.web.live.opening import safe_name
from emu.web.live.shelf import Slot

UNTITLED = "untitled.bas"


class Document:
    """The machine changes the text only one line at a time. Anything more begins another document."""

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.text = ""
        self.revision = 0
        self.is_ahead = False  # it has edits that the machine has not been given
        self.replacement: dict[str, object] = {}  # the last text that the page did not type itself
        self.given_seed = ""  # by a link
        self.seed: int | None = None  # of its latest run
        self._in_machine: tuple[Line, ...] = ()
        self._programs_read = 0  # from the disk, by the machine
        self.is_rewound = False
        self.is_typed_at = False  # the prompt has had keys since the machine was last seen running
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

    def point_at(self, line: int) -> None:
        """Have the editor put its cursor at the end of a line."""
        self.revision += 1
        self._show(afresh=True, row=editing.row_of(self.text, line))

    def see_a_new_machine(self) -> None:
        self._in_machine, self._programs_read, self.is_rewound, self.is_ahead = (), 0, False, True

    def hand_over(self, lower_case: bool) -> Listing:
        """Return the program, which the caller must load. Raise InputError if it cannot be loaded."""
        listing = editing.listing_of(self.text, lower_case)
        self._in_machine, self.is_ahead = tuple(listing.lines), False
        return listing

    def is_newer_than(self, machine: Machine) -> bool:
        """Say whether the machine lacks some of the text, because of edits or because it was rewound."""
        return self.is_ahead or (self.is_rewound and tuple(machine.program) != self._in_machine)

    def follow(self, machine: Machine, rewound: bool) -> None:
        """Show lines that were typed at the prompt, or another program that has come from the disk."""
        programs_read, name = machine.last_program
        if rewound or self.is_rewound:  # what is missing from the past has not been deleted
            if not rewound:
                self.is_ahead, self._in_machine = self.is_newer_than(machine), tuple(machine.program)
            self.is_rewound, self._programs_read = rewound, programs_read
            return
        at_prompt = machine.engine.waiting_for() is Wait.PROMPT
        if not (at_prompt or machine.is_running):
            return
        was_read, self._programs_read = programs_read != self._programs_read, programs_read
        before, lines = self._in_machine, tuple(machine.program)
        was_typed = self.is_typed_at and lines  # and RUN followed too soon for the prompt to be seen
        self.is_typed_at &= at_prompt
        if lines == before or not (at_prompt or was_read or was_typed):
            return
        is_another = was_read or not lines or len(set(before) - set(lines)) > 1
        if is_another and self.is_ahead and not at_prompt:  # the user is editing, while programs chain
            self._in_machine = lines
            return
        is_ahead = self.is_ahead and not is_another
        if was_read:
            text = listing_text(lines, tail_in(machine.bus.memory), machine.lower_case)
            self.begin(safe_name(name.lower().removesuffix(".bas")) + ".bas", text)
        elif not lines:
            self.begin(UNTITLED, "")
        else:
            if is_another:
                self.slot.begin(self.slot.name)
            self.change(editing.with_changes(self.text, before, lines, machine.lower_case))
        if at_prompt and lines:
            self.keep()
        self._in_machine, self.is_ahead = lines, is_ahead

    def _replace(self, text: str, afresh: bool) -> None:
        self.text, self.is_ahead = text, True
        self.revision += 1
        if afresh:
            self.given_seed, self.seed = "", None
        self._show(afresh)

    def _show(self, afresh: bool, row: int | None = None) -> None:
        self.replacement = {"text": self.text, "afresh": afresh, "row": row, "serial": self.revision}
