"""What a run has printed, and notes about it for the user. None of this is the machine's own state."""

import re

from emu.applesoft.memory import COLUMN, INPUT_BUFFER, OUTPUT_HOOK, PROMPT, slot_of, word
from emu.errors import Note, NoteKind, Remedy
from emu.hardware.text_page import COLUMNS

_SEVEN_BITS = bytes(10 if code % 128 == 13 else code % 128 for code in range(256))
_UNPRINTABLE = bytes(code for code in range(256) if code % 128 != 13 and not 32 <= code % 128 < 127)
_DISK_COMMAND = 4
_TYPED_DISK_COMMAND = (
    rb" *(CATALOG|CAT(?=\n)|RUN(?= *[A-Z])|BLOAD|BRUN|BSAVE|DELETE|RENAME|LOCK|UNLOCK|VERIFY|EXEC|INIT"
    rb"|MAXFILES)[^=\n]*\n"
)
_AT_THE_PROMPT = ord("]") | 0x80
_NO_DISK = Note("; this machine has no disk, but ", Remedy.ADD_A_DISK)


class Transcript:
    """Without DOS it records what enters the output hook. With DOS, only what goes on to reach the screen."""

    def __init__(self, memory: bytearray) -> None:
        self._memory = memory
        self.is_at_the_screen = False
        # Set this to a list, and it gets the address that each character was printed from: in the program
        # or the heap for a string, in the stack's page for a number, and otherwise 0.
        self.sources: list[int] | None = None
        self._on_its_way = (
            0,
            0,
            0,
        )  # the last code to enter the hook, that code before FLASH, and its source
        self._output = bytearray()
        self._plain = bytearray()
        self._column = 0
        self._notes: list[Note] = []
        self._topics: set[str] = set()

    def sent(self, code: int, unflashed: int, source: int = 0) -> None:
        """Take note that a character has entered the output hook (COUT)."""
        if self.is_at_the_screen:
            self._on_its_way = code, unflashed, source
        elif not slot_of(word(self._memory, OUTPUT_HOOK)):
            self.add(bytes((unflashed,)), source)

    def shown(self, code: int) -> None:
        """Take note that a character has reached the screen (COUT1)."""
        if self.is_at_the_screen:
            _, unflashed, source = self._on_its_way if self._on_its_way[0] == code else (code, code, 0)
            self._on_its_way = (0, 0, 0)
            self.add(bytes((unflashed,)), source)

    def add(self, codes: bytes, source: int = 0) -> None:
        """Record characters that are printed at the cursor. A Return must come on its own."""
        text, column = codes.translate(_SEVEN_BITS), self._memory[COLUMN]
        self._output += text
        if self.sources is not None:
            self.sources += range(source, source + len(text)) if source else [0] * len(text)
        if not self.is_at_the_screen:
            if _DISK_COMMAND in text and column == 0:
                self.note(
                    Note("the program gives a disk command, CHR$(4)", _NO_DISK), NoteKind.LACKING, "disk"
                )
            elif (
                text == b"\n" and self._memory[INPUT_BUFFER] >= 128 and self._memory[PROMPT] == _AT_THE_PROMPT
            ):
                self._look_at_the_typed_line()
        shown = codes.translate(_SEVEN_BITS, _UNPRINTABLE)
        if shown == b"\n":
            self._column = 0
        elif shown:
            self._plain += b" " * (column - self._column)
            self._column = (column + len(shown)) % COLUMNS
        self._plain += shown

    def _look_at_the_typed_line(self) -> None:
        line = self._memory[INPUT_BUFFER : INPUT_BUFFER + 256].translate(_SEVEN_BITS)
        if found := re.match(_TYPED_DISK_COMMAND, line):
            self.note(Note(f"{found[1].decode()} is a disk command", _NO_DISK), NoteKind.LACKING)

    def note(
        self,
        message: str,
        kind: NoteKind = NoteKind.REMARK,
        once: str | None = None,
        address: int | None = None,
    ) -> None:
        """Leave a message for the user. Of those with the same topic in `once`, only the first is kept."""
        if once not in self._topics and message not in self._notes:
            note = Note(message)
            note.kind, note.address = kind, address
            self._notes.append(note)
        if once:
            self._topics.add(once)

    def forget_topics(self) -> None:
        self._topics.clear()

    def take_output(self) -> tuple[str, str]:
        """Return the output since the last call: exactly as sent, and laid out for people."""
        taken = self._output.decode("ascii"), self._plain.decode("ascii")
        self._output.clear()
        self._plain.clear()
        return taken

    def take_notes(self) -> list[Note]:
        taken, self._notes = self._notes, []
        return taken
