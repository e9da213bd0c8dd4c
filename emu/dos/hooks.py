"""Decides where each printed character goes (screen, file or command) and where each key comes from."""

import re

from emu.applesoft.memory import INPUT_BUFFER, OUTPUT_HOOK, PROMPT, word
from emu.disk.volume import HIGH_BITS, LOW_BITS, RETURN, DiskError, Fault
from emu.dos import cells
from emu.dos.commands import Commands
from emu.dos.state import ECHOES, Mode, Sequel, State
from emu.dos.syntax import UnfitError

_QUESTION_MARK, _LOWER_CASE = ord("?") | 0x80, 0xE0
_BUFFER_SIZE, LONGEST_REPLY = 256, 239
_PLAIN_LINE = re.compile(rb"[\xa0-\xfe]*\x8d")
_SHOWS_COMMANDS, _SHOWS_INPUT, _SHOWS_OUTPUT = cells.MON_BITS.values()


class Hooks:
    """DOS 3.3's rules for printed characters and keys. Any method may raise DiskError."""

    def __init__(self, ram: bytearray, state: State, commands: Commands) -> None:
        self._ram = ram
        self._state = state
        self._commands = commands
        self._files = commands.files

    def ends_a_command(self, code: int) -> bool:
        """Say whether a character is the Return after a command, or after a typed line that may be one."""
        mode = self._ram[cells.MODE]
        return code == RETURN and (
            mode == Mode.COMMAND or (mode in (Mode.TYPED, Mode.EXEC_ECHO) and not cells.is_running(self._ram))
        )

    def can_take_together(self, codes: bytes) -> bool:
        """Say whether these characters all go to the same place, so that one call of `take` will do."""
        state = self._state
        if state.writing and not cells.is_running(self._ram):
            return False
        if len(codes) == 1:
            return True
        is_echo = self._ram[cells.MODE] in ECHOES
        return not (RETURN in codes or is_echo or (state.reading and codes[0] == _QUESTION_MARK))

    def take(self, codes: bytes, index: int = 0) -> bool:
        """Send printed characters to a command or a file if they belong there, and say whether to show them.

        `index` counts the characters that came before them in the string that is being printed.
        """
        ram, state = self._ram, self._state
        mode = ram[cells.MODE]
        if state.writing and not cells.is_running(ram):
            name, state.writing = state.writing, ""
            self._files.close(name)
            return False  # this is the prompt, and it is lost
        if mode in ECHOES:
            ram[cells.MODE] = Mode.LINE_START
            return bool(ram[cells.MON] & _SHOWS_INPUT) or (mode == Mode.EXEC_ECHO and codes[0] == RETURN)
        if mode != Mode.COMMAND and self._begins_a_command(codes[0], index):
            mode = ram[cells.MODE] = Mode.COMMAND
            state.command_length = 0
        if mode == Mode.COMMAND:
            self._store(codes)
            return bool(ram[cells.MON] & _SHOWS_COMMANDS)
        if state.reading and self._is_a_prompt(codes):
            return bool(ram[cells.MON] & _SHOWS_INPUT)
        if codes[0] == RETURN:
            ram[cells.MODE] = Mode.LINE_START
        elif mode == Mode.LINE_START:
            ram[cells.MODE] = Mode.TEXT
        if state.writing:
            if state.writing in state.files:  # or `finish_writing` has been ahead of the prompt
                self._files.write(state.writing, codes.translate(HIGH_BITS))
            return bool(ram[cells.MON] & _SHOWS_OUTPUT)
        return True

    def _begins_a_command(self, code: int, index: int) -> bool:
        return self._ram[cells.MODE] == Mode.LINE_START and code == self._ram[cells.COMMAND_CHARACTER]

    def _is_a_prompt(self, codes: bytes) -> bool:
        """Say whether these characters are INPUT's prompt, which is hidden while it reads from a file."""
        return self._ram[cells.MODE] == Mode.LINE_START and codes[0] == _QUESTION_MARK

    def _store(self, codes: bytes) -> None:
        start = self._state.command_length
        kept = codes[: _BUFFER_SIZE - 1 - start].translate(HIGH_BITS)
        self._ram[INPUT_BUFFER + start : INPUT_BUFFER + start + len(kept)] = kept
        self._state.command_length += len(kept)

    def _line(self) -> str:
        """Return the line in the input buffer as text, or nothing if it cannot be a command."""
        line = self._ram[INPUT_BUFFER : INPUT_BUFFER + _BUFFER_SIZE].partition(bytes([RETURN]))[0]
        return line.translate(LOW_BITS).decode() if line[:1] >= b"\x80" or line[:1].islower() else ""

    def printed_command(self) -> tuple[str, str]:
        """Split the command that a program has just printed into its verb and the rest."""
        self._ram[INPUT_BUFFER + self._state.command_length] = RETURN
        return self._commands.grammar.split(self._line()[1:])

    def obey_printed(self, verb: str, rest: str) -> Sequel:
        state = self._state
        self._ram[cells.MODE] = Mode.LINE_START
        state.reading = state.writing = ""
        if not verb and rest.strip(" "):
            raise DiskError(Fault.SYNTAX_ERROR)
        return self._with_its_return(self._commands.obey(verb, rest) if verb else Sequel())

    def obey_typed(self) -> Sequel | None:
        """Obey the line that has been typed, or return None if it is for BASIC."""
        self._ram[cells.MODE] = Mode.LINE_START
        verb, rest = self._commands.grammar.split(self._line().removeprefix("\4"))
        if verb == "RUN":
            self._ram[PROMPT] = cells.AFTER_RUN
        try:
            return self._with_its_return(self._commands.obey(verb, rest)) if verb else None
        except UnfitError:
            return None

    def _with_its_return(self, sequel: Sequel) -> Sequel:
        """Show the Return that ended a command, if MON C is showing commands."""
        is_shown = self._ram[cells.MON] & _SHOWS_COMMANDS and not sequel.jump
        return sequel._replace(codes=(*sequel.codes, RETURN)) if is_shown else sequel

    @property
    def is_executing(self) -> bool:
        """Whether an EXEC file is standing in for the keyboard, and has text left."""
        name = self._state.executing
        return bool(name and self._ram[cells.EXECUTING]) and self._files.has_more(name)

    def finish_writing(self) -> None:
        """Close a file that is being written, as the prompt is about to, since a run may end first."""
        ram, name = self._ram, self._state.writing
        if (
            name in self._state.files
            and ram[cells.MODE] != Mode.COMMAND
            and word(ram, OUTPUT_HOOK) == cells.OUTPUT
        ):
            try:
                if cells.is_running(ram) and ram[cells.MODE] not in ECHOES:
                    self._files.write(name, bytes([RETURN]))
            finally:
                self._files.close(name)

    def finish_reading(self) -> bool:
        """Close the file that a program was reading when it stopped, and say whether there was one."""
        state = self._state
        if not state.reading or cells.is_running(self._ram):
            return False
        name, state.reading = state.reading, ""
        self._files.close(name)
        return True

    def next_key(self) -> int | None:
        """Return the next key from the file of a READ or EXEC, or None if it must come from the keyboard."""
        state = self._state
        state.writing = ""
        if not state.reading and not self.is_executing:
            if self._ram[cells.EXECUTING]:
                self._files.close(state.executing)
            self._ram[cells.MODE] = Mode.TYPED
            return None
        self._ram[cells.MODE] = Mode.READ_ECHO if state.reading else Mode.EXEC_ECHO
        key = self._files.read_byte(state.reading or state.executing)
        return key & 0x7F if key >= _LOWER_CASE else key  # or the line editor would make it a capital

    def next_line(self) -> bytes | None:
        """Read a whole line of a file for INPUT at once, or return None if it must be read key by key."""
        state = self._state
        if not state.reading or self._ram[cells.MON] & _SHOWS_INPUT or not cells.is_running(self._ram):
            return None
        line = self._files.next_line(state.reading, LONGEST_REPLY)
        if not _PLAIN_LINE.fullmatch(line):
            return None
        state.files[state.reading].file.position += len(line)
        self._ram[cells.MODE] = Mode.LINE_START
        return line
