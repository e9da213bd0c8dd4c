"""Runs a program's own machine code on the 6502, and stands in for the ROM where that code calls it."""

from math import ldexp

from emu.applesoft import floats
from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import ACCUMULATOR, GUARD_BYTE, STACK_PAGE, USR_JUMP, VALUE_TYPE
from emu.cpu.core import NO_STOPS, Halt, Registers, after_return
from emu.errors import NoteKind
from emu.hardware.bus import BusState
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import AFTER_BRK, Runtime, Saved
from emu.interpreter.stack import wrapped
from emu.interpreter.state import Task

_HAND_BACK = 0xFFFF  # the return address that we give a routine

CARRY, ZERO, NEGATIVE = 0x01, 0x02, 0x80

Moment = tuple[BusState, Saved]


def call(rt: Runtime, registers: Registers) -> None:
    """Call the routine at `registers.pc`, once earlier tasks are done. Its A is left in `state.key`."""
    rt.then(_begin, registers)


def _begin(rt: Runtime, registers: Registers) -> None:
    if registers.pc in (_HAND_BACK, AFTER_BRK):
        raise _not_offered(registers.pc)
    sp = rt.stack.pointer & 0xFF
    rt.schedule(execute, handing_back(rt, registers._replace(sp=sp)))


def handing_back(rt: Runtime, registers: Registers) -> Registers:
    """Push the address at which a routine gives control back to us."""
    sp = registers.sp
    for byte in (_HAND_BACK - 1).to_bytes(2):
        rt.ram[STACK_PAGE + sp] = byte
        sp = (sp - 1) & 0xFF
    return registers._replace(sp=sp)


def with_byte(registers: Registers, byte: int) -> Registers:
    """Put a byte of the program in A. The zero flag marks the end of a statement, and no carry a digit."""
    flags = ZERO * (byte in b"\0:") | CARRY * (byte not in b"0123456789")
    return registers._replace(a=byte, p=registers.p & ~(ZERO | CARRY) | flags)


def execute(rt: Runtime, registers: Registers) -> None:
    """Run machine code, as a task."""
    if device := rt.devices.get(registers.pc):
        rt.bus.cycles += CYCLES["entry point"]
        if following := device.trap(registers):
            rt.memory_changed()
            rt.schedule(execute, following)
        else:
            _run_6502(rt, registers, rt.bus.cycles + 1, NO_STOPS)
        return
    if not rt.stops[registers.pc]:
        _run_6502(rt, registers, rt.deadline, rt.stops)
        return
    rt.stack.depth = rt.stack.level - wrapped(registers.sp)
    if registers.pc == _HAND_BACK:
        rt.state.key = registers.a
    elif entry := rt.entry_points().get(registers.pc):
        rt.bus.cycles += CYCLES["entry point"]
        entry.act(rt, registers)
        if entry.returns:
            rt.then(_leave, registers)
        else:
            rt.later_tasks.clear()
    elif registers.pc == AFTER_BRK:
        address = (_stacked_word(rt, registers.sp + 1) - 2) & 0xFFFF
        raise UnsupportedError(
            f"the program runs into a BRK at ${address:04X} ({address}), where a real Apple drops into the"
            " Monitor; is a routine missing? To see the Monitor, try --rom"
        )
    else:
        raise _not_offered(registers.pc)


def _run_6502(rt: Runtime, registers: Registers, deadline: int, stops: bytes) -> None:
    cpu = rt.cpu()
    cpu.registers = registers
    halt = cpu.run(deadline, stops)
    registers = cpu.registers
    rt.memory_changed()
    if halt is Halt.UNDOCUMENTED:
        raise UnsupportedError(
            f"the machine code at ${registers.pc:04X} has the undocumented opcode"
            f" ${rt.ram[registers.pc]:02X}; if it is part of a jump into the ROM, try --rom",
            NoteKind.CRASH,
        )
    rt.schedule(execute, registers)


def _not_offered(address: int) -> UnsupportedError:
    call_form = f"CALL {address - 0x10000 if address >= 0x8000 else address}"
    return UnsupportedError(
        f"the program jumps to ${address:04X} ({call_form}), which the interpreter does not offer; try --rom",
        NoteKind.NOT_OFFERED,
        address,
    )


def _stacked_word(rt: Runtime, sp: int) -> int:
    return rt.ram[STACK_PAGE + (sp + 1) % 256] | rt.ram[STACK_PAGE + (sp + 2) % 256] << 8


def _leave(rt: Runtime, entered: Registers) -> None:
    """Return from an entry point, as its RTS would."""
    result = rt.entry_points()[entered.pc].result
    registers = result(rt, entered) if result else entered
    rt.schedule(execute, after_return(rt.ram, registers))


def write_accumulator(ram: bytearray, value: float) -> None:
    exponent, mantissa = floats.parts(value)
    ram[ACCUMULATOR : ACCUMULATOR + 6] = bytes([exponent, *(mantissa >> 8).to_bytes(4), 255 * (value < 0)])
    ram[GUARD_BYTE], ram[VALUE_TYPE] = mantissa & 0xFF, 0


def read_accumulator(ram: bytearray) -> float:
    if not ram[ACCUMULATOR]:
        return 0.0
    mantissa = int.from_bytes(ram[ACCUMULATOR + 1 : ACCUMULATOR + 5]) << 8 | ram[GUARD_BYTE]
    return ldexp(-mantissa if ram[ACCUMULATOR + 5] >= 128 else mantissa, ram[ACCUMULATOR] - 168)


class _UsrReachedError(Exception):
    pass


def usr(rt: Runtime) -> None:
    """Call USR's routine, from inside an expression that `with_usr` is evaluating."""
    if not rt.usr_returns:
        raise _UsrReachedError
    depth = rt.stack.depth
    _go_to(rt, rt.usr_returns.pop(0))
    rt.stack.depth = depth


def with_usr(rt: Runtime, task: Task, start: Moment | None = None, returns: tuple[Moment, ...] = ()) -> None:
    """Do a task whose expression may call USR.

    A routine can run for ever or wait for keys, and a half-evaluated expression cannot go in a snapshot.
    So USR abandons the evaluation and runs the routine as tasks. Then the evaluation is repeated from
    its start, and this time USR leaps to the moment when the routine returned.
    """
    now = rt.bus.snapshot(), rt.snapshot()
    if start:
        returns += (now,)
        _go_to(rt, start)
    rt.usr_returns = list(returns)
    try:
        task.function(rt, *task.arguments)
    except _UsrReachedError:
        call(rt, Registers(USR_JUMP))
        rt.schedule(with_usr, task, start or now, returns)


def _go_to(rt: Runtime, moment: Moment) -> None:
    clicks = list(rt.bus.clicks)  # they have sounded, although the clock goes back
    rt.bus.restore(moment[0])
    rt.restore(moment[1])
    rt.bus.clicks.clear()
    rt.bus.clicks.extend(clicks)
