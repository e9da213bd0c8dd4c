"""Entry points for time, memory, the stack, errors and restarts."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    DIRECT_MODE,
    MOVE_DESTINATION,
    MOVE_END,
    MOVE_START,
    PROGRAM,
    RESET_HOOK,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.engine import Status
from emu.interpreter import machine_code, power_on, prompt, stopping
from emu.interpreter.costs import CYCLES
from emu.interpreter.entry_points.parts import nothing, returns
from emu.interpreter.runtime import EntryPoint, Runtime
from emu.interpreter.state import Place


def _fails(error: Error) -> EntryPoint:
    def act(rt: Runtime, given: Registers) -> None:
        raise BasicError(error)

    return EntryPoint(act)


def _move(rt: Runtime, given: Registers) -> None:
    """Copy memory byte by byte upwards, so that an overlapping move repeats a pattern."""
    ram, bus = rt.ram, rt.bus
    source, destination = word(ram, MOVE_START), word(ram, MOVE_DESTINATION)
    count = max(word(ram, MOVE_END) - source, 0) + 1
    for offset in range(given.y, given.y + count):
        bus.write((destination + offset) & 0xFFFF, bus.read((source + offset) & 0xFFFF))
    bus.cycles += count * CYCLES["byte copied by the Monitor"]
    set_word(ram, MOVE_START, source + count)
    set_word(ram, MOVE_DESTINATION, destination + count)
    rt.memory_changed()


def _repair_stack(rt: Runtime, given: Registers) -> Registers:
    """Return straight to BASIC, with the stack as it was before the statement that failed."""
    return machine_code.handing_back(rt, given._replace(sp=stopping.level_at_error(rt)))


def _to_the_prompt(rt: Runtime, given: Registers) -> None:
    rt.stack.depth = 0
    prompt.report(rt, Status.END)


def _run(rt: Runtime, given: Registers) -> None:
    rt.clear()
    rt.state.at_prompt = False
    rt.next_step = rt.code[Place(word(rt.ram, PROGRAM) - 1, DIRECT_MODE)]


def _approve_reset_hook(rt: Runtime, given: Registers) -> None:
    rt.ram[RESET_HOOK + 2] = power_on.check_byte(rt.ram)


ENTRY_POINTS = {
    0xFB1E: EntryPoint(
        nothing, returns(0, a=0, y=lambda rt, given: rt.screen.read_paddle(given.x))
    ),  # (PREAD)
    0xFCA8: EntryPoint(lambda rt, given: rt.screen.wait(given.a), returns(0, True, a=0)),  # (WAIT)
    0xFE2C: EntryPoint(_move, returns(carry=True)),  # (MOVE)
    0xFF58: EntryPoint(nothing),  # (IORTS)
    0xFB6F: EntryPoint(_approve_reset_hook),  # (SETPWRC)
    0xF328: EntryPoint(nothing, _repair_stack),
    0xDEC9: _fails(Error.SYNTAX),
    power_on.ILLEGAL_QUANTITY: _fails(Error.ILLEGAL_QUANTITY),
    power_on.WARM_START: EntryPoint(_to_the_prompt, returns=False),
    power_on.PROMPT: EntryPoint(_to_the_prompt, returns=False),
    0xD566: EntryPoint(_run, returns=False),
}
