"""Runs a program's own machine code on the 6502, and stands in for the ROM where that code calls it."""

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import STACK_PAGE
from emu.cpu.choosing import LONG_RUN, WORTH_LOADING
from emu.cpu.core import NO_STOPS, Halt, Registers, after_return
from emu.errors import Note, NoteKind, Remedy
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import EntryPoint, Runtime
from emu.interpreter.stack import wrapped
from emu.interpreter.state import Mode

CARRY, ZERO, NEGATIVE = 0x01, 0x02, 0x80

_HAND_BACK = 0xFFFF  # the return address that we give a routine
BRK_VECTOR, BRK_HANDLER = 0xFFFE, 0xFA40  # the one pointer of the ROM's that the 6502 itself needs


def call(rt: Runtime, registers: Registers) -> None:
    """Call the routine at `registers.pc`, once earlier tasks are done. Its A is left in `state.key`."""
    rt.schedule(call_now, registers)


def call_now(rt: Runtime, registers: Registers, deadline: int = 0) -> None:
    """Call a routine from a task. Whatever is unfinished at the deadline is left scheduled."""
    pc, a, x, y, _, p = registers
    if pc == _HAND_BACK:
        raise _not_offered(pc)
    execute(rt, handing_back(rt, Registers(pc, a, x, y, rt.stack.pointer & 0xFF, p)), deadline)


def call_from_basic(rt: Runtime, registers: Registers) -> None:
    """Call a routine for a statement, as a task, and then go on with the program."""
    call_now(rt, registers)
    rt.then(go_on_in_basic)


def go_on_in_basic(rt: Runtime) -> None:
    """Go on with the program after machine code, which may have read on in it or moved the stack."""
    rt.stack.set_level(rt.stack.pointer)
    rt.state.mode = Mode.RUNNING
    rt.next_step = rt.code[rt.published_place()]


def registers_now(rt: Runtime) -> Registers | None:
    """Return the 6502's registers, if machine code is what runs next."""
    match rt.state.tasks:
        case [(function, (Registers() as registers,)), *_] if function is execute:
            return registers
        case [(function, (Registers() as registers,)), *_] if function in (call_now, call_from_basic):
            return registers._replace(sp=rt.stack.pointer - 2 & 0xFF)
    return None


def handing_back(rt: Runtime, registers: Registers, address: int = _HAND_BACK) -> Registers:
    """Push a return address, by default the one at which a routine gives control back to us."""
    pc, a, x, y, sp, p = registers
    rt.ram[STACK_PAGE + sp], rt.ram[STACK_PAGE + (sp - 1 & 0xFF)] = divmod(address - 1 & 0xFFFF, 256)
    return Registers(pc, a, x, y, sp - 2 & 0xFF, p)


def after_loading(flags: int, byte: int) -> int:
    """Return the flags as loading a byte into a register leaves them."""
    return flags & ~(NEGATIVE | ZERO) | byte & NEGATIVE | ZERO * (not byte)


def with_byte(registers: Registers, byte: int) -> Registers:
    """Put a byte of the program in A. The zero flag marks the end of a statement, and no carry a digit."""
    flags = ZERO * (byte in b"\0:") | CARRY * (byte not in b"0123456789")
    return registers._replace(a=byte, p=registers.p & ~(ZERO | CARRY) | flags)


def execute(rt: Runtime, registers: Registers | None, deadline: int = 0) -> None:
    """Run machine code until it hands back or has to wait, or until a deadline, by default the run's."""
    bus, deadline = rt.bus, deadline or rt.deadline
    while registers:
        if bus.cycles >= deadline:
            rt.schedule(execute, registers)
            return
        if not rt.stops[registers.pc]:
            registers = _run_6502(rt, registers, deadline)
        elif registers.pc in rt.devices:
            registers = _spring_trap(rt, registers)
        else:
            registers = _stand_in(rt, registers)


def _run_6502(rt: Runtime, registers: Registers, deadline: int) -> Registers:
    """Run to the next stop, or just past the one that the 6502 is at. A long run is cut into pieces."""
    bus, cores, start = rt.bus, rt.cores(), rt.bus.cycles
    cpu = cores.cpu
    cpu.registers = registers
    if rt.stops[registers.pc]:
        halt = cpu.run(start + 1, NO_STOPS)
    else:
        halt = cpu.run(min(deadline, start + WORTH_LOADING), rt.stops)
    if bus.cycles - start >= LONG_RUN:
        cores.count_run(bus.cycles - start, is_paced=deadline - start < WORTH_LOADING)
    rt.memory_may_have_changed = True
    if halt is Halt.UNDOCUMENTED:
        pc = cpu.registers.pc
        cause = f"the machine code at ${pc:04X} has the undocumented opcode ${rt.ram[pc]:02X}"
        note = Note(cause, "; if it is part of a jump into the ROM, ", Remedy.TRY_A_ROM)
        raise UnsupportedError(note, NoteKind.CRASH)
    return cpu.registers


def _spring_trap(rt: Runtime, registers: Registers) -> Registers:
    rt.bus.cycles += CYCLES["entry point"]
    rt.memory_may_have_changed = True
    return rt.devices[registers.pc].trap(registers) or _run_6502(rt, registers, 0)


def _stand_in(rt: Runtime, registers: Registers) -> Registers | None:
    """Act for a routine of the ROM. Return the registers to go on with, if the 6502 can go on at once."""
    rt.stack.depth = rt.stack.level - wrapped(registers.sp)
    if registers.pc == _HAND_BACK:
        rt.state.key = registers.a
        return None
    entry = rt.entry_points().get(registers.pc)
    if entry is None:
        raise _not_offered(registers.pc)
    if not entry.returns:
        rt.schedule(_go_for_good, registers)
        return None
    _act(rt, entry, registers)
    if rt.state.tasks:
        rt.schedule(_leave_later, registers)
        return None
    return _leave(rt, entry, registers)


def _go_for_good(rt: Runtime, registers: Registers) -> None:
    """Act for a routine that never returns, so that whatever was waiting for it is dropped."""
    rt.later_tasks.clear()
    _act(rt, rt.entry_points()[registers.pc], registers)


def _act(rt: Runtime, entry: EntryPoint, registers: Registers) -> None:
    """Act, and only then pay, since a routine that times a paddle must start on its first cycle."""
    try:
        entry.act(rt, registers)
    finally:
        rt.bus.cycles += CYCLES["entry point"]


def _leave(rt: Runtime, entry: EntryPoint, entered: Registers) -> Registers:
    """Return from an entry point, as its RTS would."""
    return after_return(rt.ram, entry.result(rt, entered) if entry.result else entered)


def _leave_later(rt: Runtime, entered: Registers) -> None:
    execute(rt, _leave(rt, rt.entry_points()[entered.pc], entered))


def _not_offered(address: int) -> UnsupportedError:
    call_form = f"CALL {address - 0x10000 if address >= 0x8000 else address}"
    cause = f"the program jumps to ${address:04X} ({call_form}), which the interpreter does not offer; "
    return UnsupportedError(Note(cause, Remedy.TRY_A_ROM), NoteKind.NOT_OFFERED, address)
