"""Finishes a command on the 6502: prints its output, waits for a key, calls a routine or reports an error.

Python cannot wait here for a 6502 routine to return. So it pushes one of DOS's own addresses as the return
address, and carries on when the 6502 arrives there.
"""

from emu.applesoft.memory import (
    INPUT_BUFFER,
    INPUT_HOOK,
    ONERR_ARMED,
    OUTPUT_HOOK,
    STACK_PAGE,
    STATEMENT_STACK,
    set_word,
    word,
)
from emu.cpu.core import Registers, after_return
from emu.disk.volume import RETURN
from emu.dos import cells
from emu.dos.state import PAUSE, Mode, Sequel, State, codes_of

CARRY, _ZERO = 1, 2
_RETURN_ADDRESS = 2  # bytes that every statement has on the stack
_HOOKS = ((OUTPUT_HOOK, cells.OUTPUT, cells.TRUE_OUTPUT), (INPUT_HOOK, cells.INPUT, cells.TRUE_INPUT))


class Sequels:
    """Works through a Sequel step by step. A method that takes registers returns the ones to go on with."""

    def __init__(self, ram: bytearray, state: State) -> None:
        self._ram = ram
        self._state = state

    def take_hooks(self) -> None:
        """Point both hooks back at DOS. Any other routine found in one is where DOS now passes its work."""
        ram = self._ram
        for hook, own, true in _HOOKS:
            if word(ram, hook) != own:
                set_word(ram, true, word(ram, hook))
                set_word(ram, hook, own)

    def stop_transfers(self) -> None:
        """Turn READ and WRITE off, forget any error that is waiting, and reconnect DOS."""
        state = self._state
        self._ram[cells.MODE] = Mode.LINE_START
        state.reading, state.writing, state.trouble = "", "", None
        self.take_hooks()

    def follow(self, sequel: Sequel, caller: Registers) -> Registers:
        """Begin a sequel. Unless it ends with a jump, it returns to `caller`."""
        self._state.sequel, self._state.caller, self._state.is_at_work = sequel, caller, True
        return self._next_step(caller)

    def go_on(self, registers: Registers) -> Registers:
        """Take the next step, now that a character has been printed or a key read."""
        self.take_hooks()
        return self._next_step(self._state.caller._replace(sp=registers.sp))

    def _next_step(self, registers: Registers) -> Registers:
        ram, state = self._ram, self._state
        codes, call, jump, x, sp = state.sequel
        if codes:
            state.sequel = state.sequel._replace(codes=codes[1:])
            for hook, _, true in _HOOKS:  # a card may want to change its own
                set_word(ram, hook, word(ram, true))
            routine = cells.READ_KEY if codes[0] == PAUSE else word(ram, OUTPUT_HOOK)
            return _calling(ram, registers._replace(a=codes[0] & 0xFF), routine, cells.GO_ON)
        if trouble := state.trouble:
            self.stop_transfers()
            return self.follow(self._report(*trouble), registers)
        if call is not None:
            # The routine may print commands of its own, so all that is needed afterwards goes on the stack.
            kept = bytes([registers.x, registers.y, ram[INPUT_BUFFER], *jump.to_bytes(2)])
            return _calling(ram, _pushing(ram, registers, kept), call, cells.AFTER_BRUN)
        if not jump:
            return after_return(ram, registers)
        return registers._replace(
            pc=jump, x=x, sp=registers.sp if sp is None else sp, p=registers.p | CARRY | _ZERO
        )

    def after_brun(self, registers: Registers) -> Registers:
        """Return to whatever gave the BRUN, now that its machine code has finished."""
        ram = self._ram
        x, y, first, *jump = (ram[STACK_PAGE + (registers.sp + depth) % 256] for depth in range(5, 0, -1))
        if first == RETURN:
            ram[INPUT_BUFFER] = RETURN
        caller = registers._replace(a=RETURN, x=x, y=y, sp=(registers.sp + 5) % 256)
        return self.follow(Sequel(jump=int.from_bytes(jump)), caller)

    def _report(self, code: int, message: str) -> Sequel:
        """Return the sequel that sends an error to the program's ONERR, or else prints it and stops."""
        is_trapped, is_running = self._ram[ONERR_ARMED] >= 128, cells.is_running(self._ram)
        if is_trapped and is_running:
            sp = self._ram[STATEMENT_STACK] - _RETURN_ADDRESS & 0xFF if self._state.mends_the_stack else None
            return Sequel(jump=cells.BASIC_ERROR, x=code, sp=sp)
        self._state.has_failed = True
        codes = () if is_trapped else codes_of(f"\n\a\n{message}\n")
        return Sequel(codes, jump=cells.BASIC_STOP if is_running else cells.BASIC_PROMPT)


def _pushing(ram: bytearray, registers: Registers, data: bytes) -> Registers:
    for depth, byte in enumerate(data):
        ram[STACK_PAGE + (registers.sp - depth) % 256] = byte
    return registers._replace(sp=(registers.sp - len(data)) % 256)


def _calling(ram: bytearray, registers: Registers, routine: int, afterwards: int) -> Registers:
    return _pushing(ram, registers, (afterwards - 1).to_bytes(2))._replace(pc=routine)
