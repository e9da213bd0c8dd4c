"""The 6502 that numba compiles: a table of opcodes, and one loop that runs them.

The loop answers the three things that programs do over and over: look at the keyboard, click the speaker and
read the game port. For any other device it returns, and the instruction is run on the bus.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar, cast

import numpy as np
from numba import cfunc, njit, types
from numba.extending import intrinsic

from emu.cpu import slots
from emu.hardware.bus import GAME_PORT, KEYBOARD_STROBE, RAM_SIZE, SPEAKER
from emu.hardware.scanner import scanned_address

# Each cell is an opcode and its cycles. A + costs one more when indexing crosses a page.
TABLE = """
    ACCUMULATOR IMMEDIATE ZERO ZERO_X ZERO_Y ABSOLUTE ABSOLUTE_X ABSOLUTE_Y INDIRECT_X INDIRECT_Y INDIRECT
LDA .           A9:2      A5:3 B5:4   .      AD:4     BD:4+      B9:4+      A1:6       B1:5+
LDX .           A2:2      A6:3 .      B6:4   AE:4     .          BE:4+
LDY .           A0:2      A4:3 B4:4   .      AC:4     BC:4+
ADC .           69:2      65:3 75:4   .      6D:4     7D:4+      79:4+      61:6       71:5+
SBC .           E9:2      E5:3 F5:4   .      ED:4     FD:4+      F9:4+      E1:6       F1:5+
AND .           29:2      25:3 35:4   .      2D:4     3D:4+      39:4+      21:6       31:5+
ORA .           09:2      05:3 15:4   .      0D:4     1D:4+      19:4+      01:6       11:5+
EOR .           49:2      45:3 55:4   .      4D:4     5D:4+      59:4+      41:6       51:5+
CMP .           C9:2      C5:3 D5:4   .      CD:4     DD:4+      D9:4+      C1:6       D1:5+
CPX .           E0:2      E4:3 .      .      EC:4
CPY .           C0:2      C4:3 .      .      CC:4
BIT .           .         24:3 .      .      2C:4
STA .           .         85:3 95:4   .      8D:4     9D:5       99:5       81:6       91:6
STX .           .         86:3 .      96:4   8E:4
STY .           .         84:3 94:4   .      8C:4
ASL 0A:2        .         06:5 16:6   .      0E:6     1E:7
LSR 4A:2        .         46:5 56:6   .      4E:6     5E:7
ROL 2A:2        .         26:5 36:6   .      2E:6     3E:7
ROR 6A:2        .         66:5 76:6   .      6E:6     7E:7
INC .           .         E6:5 F6:6   .      EE:6     FE:7
DEC .           .         C6:5 D6:6   .      CE:6     DE:7
JMP .           .         .    .      .      4C:3     .          .          .          .          6C:5
JSR .           .         .    .      .      20:6
"""
ONE_BYTE = """
    TAX AA:2  TAY A8:2  TXA 8A:2  TYA 98:2  TSX BA:2  TXS 9A:2  INX E8:2  INY C8:2  DEX CA:2  DEY 88:2
    CLC 18:2  SEC 38:2  CLI 58:2  SEI 78:2  CLD D8:2  SED F8:2  CLV B8:2  NOP EA:2
    PHA 48:3  PHP 08:3  PLA 68:4  PLP 28:4  RTS 60:6  RTI 40:6  BRK 00:7
"""
BRANCHES = "BPL 10:2  BMI 30:2  BVC 50:2  BVS 70:2  BCC 90:2  BCS B0:2  BNE D0:2  BEQ F0:2"

CARRY, ZERO, INTERRUPT, DECIMAL, BREAK, UNUSED, OVERFLOW, NEGATIVE = (1 << bit for bit in range(8))
STACK, BRK_VECTOR = 0x100, 0xFFFE
NO_DATA, READS, STORES, STORES_INDEXED, MODIFIES = range(5)


def _cells() -> list[tuple[str, str, str]]:
    """Return the name, mode and cell of each documented opcode."""
    modes, *rows = (row.split() for row in TABLE.strip().splitlines())
    cells = [(name, *column) for name, *row in rows for column in zip(modes, row, strict=False)]
    for mode, words in (("IMPLIED", ONE_BYTE.split()), ("RELATIVE", BRANCHES.split())):
        cells += [(name, mode, cell) for name, cell in zip(words[::2], words[1::2], strict=True)]
    return [(name, mode, cell) for name, mode, cell in cells if cell != "."]


def _numbered(title: str, names: list[str]) -> Any:
    return IntEnum(title, list(dict.fromkeys(names)), start=0)


Op = _numbered("Op", ["UNDOCUMENTED", *(name for name, _, _ in _cells())])
Mode = _numbered("Mode", [mode for _, mode, _ in _cells()])


def _access(name: str, mode: str) -> int:
    if mode in ("IMPLIED", "ACCUMULATOR", "IMMEDIATE", "RELATIVE") or name in ("JMP", "JSR"):
        return NO_DATA
    if name in ("ASL", "LSR", "ROL", "ROR", "INC", "DEC"):
        return MODIFIES
    if name in ("STA", "STX", "STY"):
        return STORES_INDEXED if mode in ("ABSOLUTE_X", "ABSOLUTE_Y", "INDIRECT_Y") else STORES
    return READS


def _decoder() -> Any:
    """Tabulate each opcode's operation, mode, cycles, cost of crossing a page, and use of memory."""
    columns = np.zeros((5, 256), np.uint8)
    for name, mode, cell in _cells():
        columns[:, int(cell[:2], 16)] = Op[name], Mode[mode], int(cell[3]), "+" in cell, _access(name, mode)
    return columns


OPERATION, MODE, COST, CROSSING_COST, ACCESS = _decoder()

Function = TypeVar("Function", bound=Callable[..., Any])
wide: Any = np.int64  # numba would otherwise mix signed and unsigned numbers


def helper(function: Function) -> Function:
    return cast(Function, njit(forceinline=True)(function))


video_address = helper(scanned_address)


@helper
def word_at(memory: Any, address: int) -> Any:
    return wide(memory[address & 0xFFFF]) | wide(memory[address + 1 & 0xFFFF]) << 8


@helper
def pointer_at(memory: Any, address: int) -> Any:
    """Read a pointer, whose second byte comes from the same page as the first."""
    return wide(memory[address]) | wide(memory[address & 0xFF00 | address + 1 & 0xFF]) << 8


@helper
def locate(memory: Any, opcode: int, pc: int, x: int, y: int) -> tuple[int, int, int]:
    """Return the operand's address, the next instruction's, and the cycles that indexing adds."""
    mode, operand = MODE[opcode], pc + 1 & 0xFFFF
    byte = wide(memory[operand])
    if mode in (Mode.IMPLIED, Mode.ACCUMULATOR):
        return operand, operand, 0
    if mode == Mode.IMMEDIATE:
        return operand, pc + 2, 0
    if mode == Mode.RELATIVE:
        return pc + 2 + (byte ^ 0x80) - 0x80 & 0xFFFF, pc + 2, 0
    if mode == Mode.ZERO:
        return byte, pc + 2, 0
    if mode == Mode.ZERO_X:
        return byte + x & 0xFF, pc + 2, 0
    if mode == Mode.ZERO_Y:
        return byte + y & 0xFF, pc + 2, 0
    if mode == Mode.ABSOLUTE:
        return word_at(memory, operand), pc + 3, 0
    if mode == Mode.INDIRECT:
        return pointer_at(memory, word_at(memory, operand)), pc + 3, 0
    if mode == Mode.INDIRECT_X:
        return pointer_at(memory, byte + x & 0xFF), pc + 2, 0
    if mode == Mode.INDIRECT_Y:
        base, index, following = pointer_at(memory, byte), y, pc + 2
    else:
        base, index, following = word_at(memory, operand), x if mode == Mode.ABSOLUTE_X else y, pc + 3
    return base + index & 0xFFFF, following, (base & 0xFF) + index >> 8 & CROSSING_COST[opcode]


@helper
def device(memory: Any, state: Any, address: int, access: int, looking_on: bool, cycles: int) -> Any:
    """Return what a device gives, or -1 if the bus must be asked."""
    if address < KEYBOARD_STROBE and access == READS:
        if looking_on or not state[slots.MUST_POLL]:
            return state[slots.LATCH]
        state[slots.MUST_POLL] = False
    elif address & 0xFFF0 == SPEAKER and access <= STORES and state[slots.CLICK_COUNT] < slots.CLICK_ROOM:
        state[slots.CLICKS + state[slots.CLICK_COUNT]] = cycles
        state[slots.CLICK_COUNT] += 1
        return wide(memory[video_address(cycles, state[slots.DISPLAY_MODE])])
    elif address & 0xFFF0 == GAME_PORT and access == READS and state[slots.GAME_PORT_KNOWN]:
        return 0x80 if cycles < state[slots.HIGH_UNTIL + (address & 7)] else 0
    return -1


@helper
def add(a: int, value: int, carry: int, decimal: int) -> tuple[int, int, int]:
    """Return the sum, the byte from which the flags are set, and the carry.

    Decimal flags are as py65 has them.
    """
    if not decimal:
        total = a + value + carry
        return total & 0xFF, total & 0xFF, total >> 8
    low = (a & 15) + (value & 15) + carry
    high = (a >> 4) + (value >> 4) + (low > 9)
    adjusted = (high + 6 * (high > 9) & 15) << 4 | low + 6 * (low > 9) & 15
    return adjusted, (high & 15) << 4 | low & 15, wide(high > 9)


@helper
def subtract(a: int, value: int, carry: int, decimal: int) -> tuple[int, int, int]:
    total = a + (value ^ 0xFF) + carry
    if not decimal:
        return total & 0xFF, total & 0xFF, total >> 8
    low_borrows, high_borrows = (a & 15) + carry <= value & 15, total <= 0xFF
    return total + 0xA0 * high_borrows & 0xF0 | total + 10 * low_borrows & 15, total & 0xFF, total >> 8


@helper
def store(memory: Any, address: int, value: int) -> None:
    if address < RAM_SIZE:  # or else it was a click of the speaker
        memory[address] = value


@helper
def push(memory: Any, sp: int, value: int) -> int:
    memory[STACK + sp] = value & 0xFF
    return sp - 1 & 0xFF


@helper
def push_word(memory: Any, sp: int, value: int) -> Any:
    return push(memory, push(memory, sp, value >> 8), value)


@helper
def pull(memory: Any, sp: int) -> tuple[Any, int]:
    return wide(memory[STACK + (sp + 1 & 0xFF)]), sp + 1 & 0xFF


@helper
def pull_word(memory: Any, sp: int) -> tuple[int, int]:
    return pointer_at(memory, STACK + (sp + 1 & 0xFF)), sp + 2 & 0xFF


@helper
def unpack_flags(p: int) -> tuple[int, int, int]:
    """Split off the carry and the last result, which are kept apart since nearly everything sets them.

    Z means that the result's low byte is zero, and N that its bit 7 or 15 is set.
    """
    return p & ~(NEGATIVE | ZERO | CARRY), (p & NEGATIVE) << 8 | ~p & ZERO, p & CARRY


@helper
def pack_flags(flags: int, result: int, carry: int) -> int:
    return flags | (NEGATIVE if result & 0x8080 else 0) | (0 if result & 0xFF else ZERO) | carry


@helper
def branch(taken: Any, pc: int, target: int, cycles: int) -> tuple[int, int]:
    return (target, cycles + 1 + ((pc ^ target) & 0xFF00 != 0)) if taken else (pc, cycles)


@helper
def execute(opcode: int, board: Any, registers: Any) -> tuple[int, Any]:
    """Run one instruction, and return the reason to stop, if any, and the registers."""
    memory, onlookers, state = board
    pc, a, x, y, sp, flags, result, carry, cycles = registers
    op, access = OPERATION[opcode], ACCESS[opcode]
    if op == Op.UNDOCUMENTED:
        return slots.AT_UNDOCUMENTED, registers
    address, following, crossing = locate(memory, opcode, pc, x, y)
    value = a if MODE[opcode] == Mode.ACCUMULATOR else wide(memory[address])
    if access != NO_DATA and address >= RAM_SIZE and (access != READS or address < state[slots.READABLE_ROM]):
        value = device(memory, state, address, access, onlookers[pc], cycles)
        if value < 0:
            return slots.NEEDS_BUS, registers
    pc, cycles = following, cycles + COST[opcode] + crossing

    if op == Op.LDA:
        a = result = value
    elif op == Op.LDX:
        x = result = value
    elif op == Op.LDY:
        y = result = value
    elif op == Op.STA:
        store(memory, address, a)
    elif op == Op.STX:
        store(memory, address, x)
    elif op == Op.STY:
        store(memory, address, y)
    elif op == Op.ADC:
        total, result, carry = add(a, value, carry, flags & DECIMAL)
        a, flags = total, flags & ~OVERFLOW | (~(a ^ value) & (a ^ result)) >> 1 & OVERFLOW
    elif op == Op.SBC:
        total, result, carry = subtract(a, value, carry, flags & DECIMAL)
        a, flags = total, flags & ~OVERFLOW | ((a ^ value) & (a ^ result)) >> 1 & OVERFLOW
    elif op == Op.AND:
        a = result = a & value
    elif op == Op.ORA:
        a = result = a | value
    elif op == Op.EOR:
        a = result = a ^ value
    elif op == Op.CMP:
        result, carry = a - value & 0xFF, wide(a >= value)
    elif op == Op.CPX:
        result, carry = x - value & 0xFF, wide(x >= value)
    elif op == Op.CPY:
        result, carry = y - value & 0xFF, wide(y >= value)
    elif op == Op.BIT:
        result, flags = value << 8 | a & value, flags & ~OVERFLOW | value & OVERFLOW
    elif op == Op.ASL:
        result, carry = value << 1 & 0xFF, value >> 7
    elif op == Op.LSR:
        result, carry = value >> 1, value & 1
    elif op == Op.ROL:
        result, carry = value << 1 & 0xFF | carry, value >> 7
    elif op == Op.ROR:
        result, carry = value >> 1 | carry << 7, value & 1
    elif op == Op.INC:
        result = value + 1 & 0xFF
    elif op == Op.DEC:
        result = value - 1 & 0xFF
    elif op == Op.TAX:
        x = result = a
    elif op == Op.TAY:
        y = result = a
    elif op == Op.TXA:
        a = result = x
    elif op == Op.TYA:
        a = result = y
    elif op == Op.TSX:
        x = result = sp
    elif op == Op.TXS:
        sp = x
    elif op == Op.INX:
        x = result = x + 1 & 0xFF
    elif op == Op.INY:
        y = result = y + 1 & 0xFF
    elif op == Op.DEX:
        x = result = x - 1 & 0xFF
    elif op == Op.DEY:
        y = result = y - 1 & 0xFF
    elif op == Op.CLC:
        carry = 0
    elif op == Op.SEC:
        carry = 1
    elif op == Op.CLI:
        flags &= ~INTERRUPT
    elif op == Op.SEI:
        flags |= INTERRUPT
    elif op == Op.CLD:
        flags &= ~DECIMAL
    elif op == Op.SED:
        flags |= DECIMAL
    elif op == Op.CLV:
        flags &= ~OVERFLOW
    elif op == Op.BPL:
        pc, cycles = branch(not result & 0x8080, pc, address, cycles)
    elif op == Op.BMI:
        pc, cycles = branch(result & 0x8080, pc, address, cycles)
    elif op == Op.BVC:
        pc, cycles = branch(not flags & OVERFLOW, pc, address, cycles)
    elif op == Op.BVS:
        pc, cycles = branch(flags & OVERFLOW, pc, address, cycles)
    elif op == Op.BCC:
        pc, cycles = branch(not carry, pc, address, cycles)
    elif op == Op.BCS:
        pc, cycles = branch(carry, pc, address, cycles)
    elif op == Op.BNE:
        pc, cycles = branch(result & 0xFF, pc, address, cycles)
    elif op == Op.BEQ:
        pc, cycles = branch(not result & 0xFF, pc, address, cycles)
    elif op == Op.JMP:
        pc = address
    elif op == Op.JSR:
        sp = push_word(memory, sp, pc - 1)
        pc = word_at(memory, pc - 2)  # afresh, in case the push has overwritten it
    elif op == Op.RTS:
        pc, sp = pull_word(memory, sp)
        pc += 1
    elif op == Op.PHA:
        sp = push(memory, sp, a)
    elif op == Op.PLA:
        a, sp = pull(memory, sp)
        result = a
    elif op == Op.PHP:
        sp = push(memory, sp, pack_flags(flags, result, carry) | BREAK | UNUSED)
    elif op == Op.PLP:
        value, sp = pull(memory, sp)
        flags, result, carry = unpack_flags(value | BREAK | UNUSED)
    elif op == Op.RTI:
        value, sp = pull(memory, sp)
        flags, result, carry = unpack_flags(value | BREAK | UNUSED)
        pc, sp = pull_word(memory, sp)
    elif op == Op.BRK:
        sp = push(memory, push_word(memory, sp, pc + 1), pack_flags(flags, result, carry) | BREAK | UNUSED)
        pc, flags = word_at(memory, BRK_VECTOR), flags | BREAK | INTERRUPT

    if access == MODIFIES:
        memory[address] = result
    elif MODE[opcode] == Mode.ACCUMULATOR:
        a = result
    return slots.GOING, (pc & 0xFFFF, a, x, y, sp, flags, result, carry, cycles)


def _switch(typing: Any, opcode: Any, board: Any, registers: Any) -> Any:
    """Call `execute` through a switch with a case for each opcode.

    Within a case the opcode is a constant, so the compiler does the table look-ups and drops all the other
    operations and modes. That about triples the speed.
    """
    function = types.Dispatcher(cast(Any, execute))
    signature = typing.resolve_function_type(function, (opcode, board, registers), {})

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        call = context.get_function(function, signature)
        done, impossible = builder.append_basic_block(), builder.append_basic_block()
        switch = builder.switch(arguments[0], impossible)
        builder.position_at_end(impossible)
        builder.unreachable()
        builder.position_at_end(done)
        answer = builder.phi(context.get_value_type(signature.return_type))
        for number in range(256):
            constant = context.get_constant(opcode, number)
            builder.position_at_end(builder.append_basic_block())
            switch.add_case(constant, builder.block)
            answer.add_incoming(call(builder, (constant, *arguments[1:])), builder.block)
            builder.branch(done)
        builder.position_at_end(done)
        return answer

    return signature, generate


dispatch: Any = intrinsic(_switch)


def run(memory: Any, stops: Any, onlookers: Any, state: Any) -> int:
    """Run as `Cpu.run` does. The registers, the clock and the deadline are in `state`."""
    pc, a, x, y, sp = state[slots.PC], state[slots.A], state[slots.X], state[slots.Y], state[slots.SP]
    flags, result, carry = unpack_flags(state[slots.P])
    registers = pc, a, x, y, sp, flags, result, carry, state[slots.CYCLES]
    deadline, reason = state[slots.DEADLINE], slots.GOING
    while reason == slots.GOING and registers[-1] < deadline:
        if stops[registers[0]]:
            reason = slots.AT_STOP_ADDRESS
        else:
            reason, registers = dispatch(memory[registers[0]], (memory, onlookers, state), registers)
    pc, a, x, y, sp, flags, result, carry, cycles = registers
    state[slots.PC], state[slots.A], state[slots.X], state[slots.Y], state[slots.SP] = pc, a, x, y, sp
    state[slots.P], state[slots.CYCLES] = pack_flags(flags, result, carry), cycles
    return reason


def compile_run() -> Any:
    """Compile `run` as a C function of four pointers."""
    return cfunc("int64(CPointer(uint8), CPointer(uint8), CPointer(uint8), CPointer(int64))")(run)
