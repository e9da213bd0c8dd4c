"""Entry points that DOS hands a program over to: after loading it, and after an error."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import ERROR_CODE, PROGRAM, word
from emu.applesoft.program import relink
from emu.cpu.core import Registers
from emu.interpreter import prompt, stopping
from emu.interpreter.runtime import EntryPoint, Runtime

_LEFT_BY_A_DISK_COMMAND = 10  # bytes on the stack
_RETURN_ADDRESS = 2  # the statement's own, which is all that ProDOS or a plain CALL leaves there


def _relink(rt: Runtime, given: Registers) -> None:
    """Forget the variables, mend the links between the lines, and go to the prompt."""
    relink(rt.ram, word(rt.ram, PROGRAM))
    rt.clear()
    rt.memory_changed()
    prompt.come_back(rt)


def _fail(rt: Runtime, given: Registers) -> None:
    """Raise the error whose code is in X. An ONERR handler can also be given one of DOS's."""
    error = next((error for error in Error if error == given.x), Error.SYNTAX)
    leftover = None if error == given.x else _LEFT_BY_A_DISK_COMMAND
    stopping.fail(rt, BasicError(error, _RETURN_ADDRESS if rt.stack.depth == _RETURN_ADDRESS else leftover))
    if stopping.is_trapping(rt):
        rt.ram[ERROR_CODE] = given.x


def _stop(rt: Runtime, given: Registers) -> None:
    rt.stack.depth = 0
    stopping.break_in(rt, rt.published_place())


ENTRY_POINTS = {
    0xD4F2: EntryPoint(_relink, returns=False),  # (LINKSET)
    0xD412: EntryPoint(_fail, returns=False),  # (ERROR)
    0xD86E: EntryPoint(_stop, returns=False),  # (STOP)
}
