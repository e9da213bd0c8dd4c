"""USR, which calls machine code from the middle of an expression.

A routine can run for ever or wait for keys, and a half-evaluated expression cannot go in a snapshot. So if a
routine does not return at once, the evaluation is abandoned and the routine goes on as tasks. Then the
evaluation is repeated from its start, and this time USR leaps to the moment when the routine returned.
"""

from math import inf, ldexp

from emu.applesoft import floats
from emu.applesoft.memory import ACCUMULATOR, GUARD_BYTE, USR_JUMP, VALUE_TYPE, set_word
from emu.cpu.core import Registers
from emu.interpreter import machine_code
from emu.interpreter.runtime import Moment, Runtime
from emu.interpreter.state import Task

_AT_ONCE = 10_000  # cycles; a fixed allowance, so that it does not matter how a run is sliced
_ON_ENTRY = Registers(USR_JUMP, y=0xAA, p=0x33)


class _UnfinishedError(Exception):
    pass


def call(rt: Runtime) -> None:
    """Call USR's routine, from inside an expression that `allowing` is evaluating."""
    depth = rt.stack.depth
    if rt.usr_calls < len(rt.usr_returns):
        _go_to(rt, rt.usr_returns[rt.usr_calls])
    else:
        machine_code.call_now(rt, _ON_ENTRY, rt.bus.cycles + _AT_ONCE)
        if rt.state.tasks:
            raise _UnfinishedError
        rt.memory_changed()
        if rt.usr_calls + 1 < rt.most_usr_calls:  # a later one may need this evaluation to be repeated
            rt.usr_returns += (rt.moment(),)
    rt.usr_calls += 1
    rt.stack.depth = depth


def allowing(
    rt: Runtime,
    task: Task,
    most_calls: float = inf,
    start: Moment | None = None,
    returns: tuple[Moment, ...] = (),
) -> None:
    """Do a task that may call USR so many times. The other arguments are for when it is repeated."""
    now = rt.moment()
    if start:
        returns += (now,)
        _go_to(rt, start)
    rt.usr_returns, rt.usr_calls, rt.most_usr_calls = returns, 0, most_calls
    try:
        task.function(rt, *task.arguments)
    except _UnfinishedError:
        rt.schedule(allowing, task, most_calls, start or now, rt.usr_returns)


def _go_to(rt: Runtime, moment: Moment) -> None:
    clicks = list(rt.bus.clicks)  # they have sounded, although the clock goes back
    rt.bus.restore(moment[0])
    rt.restore(moment[1])
    rt.bus.clicks.clear()
    rt.bus.clicks.extend(clicks)


def write_accumulator(ram: bytearray, value: float) -> None:
    """Put a number where machine code expects it."""
    exponent, mantissa = floats.parts(value)
    ram[ACCUMULATOR : ACCUMULATOR + 6] = (exponent << 40 | mantissa & ~0xFF | 255 * (value < 0)).to_bytes(6)
    ram[GUARD_BYTE], ram[VALUE_TYPE] = mantissa & 0xFF, 0


def write_descriptor(ram: bytearray, descriptor: int) -> None:
    """Put a string where machine code expects it."""
    ram[VALUE_TYPE] = 255
    set_word(ram, ACCUMULATOR + 3, descriptor)


def read_accumulator(ram: bytearray) -> float:
    if not ram[ACCUMULATOR]:
        return 0.0
    mantissa = int.from_bytes(ram[ACCUMULATOR + 1 : ACCUMULATOR + 5]) << 8 | ram[GUARD_BYTE]
    return ldexp(-mantissa if ram[ACCUMULATOR + 5] >= 128 else mantissa, ram[ACCUMULATOR] - 168)
