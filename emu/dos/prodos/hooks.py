"""How ProDOS spots a command, and gives a file's text to INPUT and GET."""

from emu.applesoft.memory import PROMPT, STATEMENT_START, TEXT_POINTER, word
from emu.applesoft.parser import parse_statement
from emu.applesoft.tokens import TOKENS
from emu.disk.volume import RETURN
from emu.dos import cells
from emu.dos.hooks import LONGEST_REPLY, Hooks
from emu.dos.prodos.commands import PREFIX_REPLY
from emu.dos.state import Mode, Sequel

_CTRL_D, _NO_PROMPT = 0x84, 0x80
_BARE_PROMPTS = (b"\xbf", b"\x80")


class ProdosHooks(Hooks):
    """ProDOS's rule for spotting a command: it is any PRINT statement whose first character is Ctrl-D."""

    def can_take_together(self, codes: bytes) -> bool:
        is_plain = not self._state.reading or codes in _BARE_PROMPTS  # or it depends on the statement
        return is_plain and _CTRL_D not in codes and super().can_take_together(codes)

    def _begins_a_command(self, code: int, index: int) -> bool:
        if code != _CTRL_D or index:
            return False
        ram, end = self._ram, word(self._ram, TEXT_POINTER)
        start = ram.rfind(TOKENS["PRINT"], max(end - 256, 0), end)
        return start >= 0 and parse_statement(ram, start).actions[0].end == end

    def _is_a_prompt(self, codes: bytes) -> bool:
        return codes[0] == _NO_PROMPT or super()._is_a_prompt(codes) or self._is_in("INPUT")

    def _is_in(self, verb: str) -> bool:
        statement = parse_statement(self._ram, word(self._ram, STATEMENT_START) + 1)
        return any(action.verb == verb for action in statement.actions)

    def obey_typed(self) -> Sequel | None:
        sequel = super().obey_typed()
        if sequel is None:
            self._ram[PROMPT] = cells.AFTER_RUN  # so that GOTO and CONT count as running a program
        return sequel

    def finish_writing(self) -> None:
        """End any WRITE after the prompt's Return. Files stay open, but what they hold is put on the disk."""
        state = self._state
        name, state.writing, state.reading = state.writing, "", ""
        if name in state.files and cells.is_running(self._ram):
            self._files.write(name, bytes([RETURN]))
        for name in list(state.files):
            self._files.flush(name)

    def next_key(self) -> int | None:
        """Give the next key. A line also ends where its file does, and when it is as long as INPUT allows."""
        state = self._state
        name = state.reading or state.executing
        if (
            name
            and state.line_length
            and (state.line_length >= LONGEST_REPLY or not self._files.has_more(name))
        ):
            self._ram[cells.MODE] = Mode.READ_ECHO if state.reading else Mode.EXEC_ECHO
            key: int | None = RETURN
        else:
            key = super().next_key()
        state.line_length = 0 if key in (None, RETURN) else state.line_length + 1
        if self._ram[cells.MODE] == Mode.READ_ECHO and self._is_in("GET"):
            self._ram[cells.MODE], state.line_length = Mode.TEXT, 0  # GET has no echo to hide
        if key == RETURN:
            self._finish_line()
        return key

    def next_line(self) -> bytes | None:
        if line := super().next_line():
            self._finish_line()
        return line

    def _finish_line(self) -> None:
        if self._state.reading == PREFIX_REPLY:
            self._files.close(PREFIX_REPLY)
            self._state.reading = ""
