"""py65 on the bus.

py65 works on the bus's memory directly, since a hook on every access would halve its speed. Only an
instruction whose operand may lie above RAM takes the longer way round.
"""

from collections.abc import Callable
from typing import NamedTuple

from py65.devices.mpu6502 import MPU

from emu.cpu.core import NO_STOPS, Halt, Registers
from emu.hardware.bus import KEYBOARD_STROBE, RAM_SIZE, Bus

_DEC_ABSOLUTE = 0xCE
_NEAR_DEVICES = (RAM_SIZE >> 8) - 1  # an index can carry from this page into the first above RAM
_STORES = {"STA", "STX", "STY"}
_INDEXED = {"abx", "aby", "iny"}
_MODIFIES = {"ASL", "LSR", "ROL", "ROR", "INC", "DEC"}


class _Mpu(MPU):  # type: ignore[misc]
    """py65 with its most used helpers made shorter, and its word fetch made to wrap at $FFFF."""

    def __init__(self, memory: bytearray) -> None:
        super().__init__(memory)
        self.ByteAt = memory.__getitem__

    def WordAt(self, address: int) -> int:
        memory: bytearray = self.memory
        return memory[address] | memory[address + 1 & 0xFFFF] << 8

    def WrapAt(self, address: int) -> int:
        memory: bytearray = self.memory
        return memory[address] | memory[address & 0xFF00 | address + 1 & 0xFF] << 8

    def FlagsNZ(self, value: int) -> None:
        self.p: int = self.p & 0x7D | (value & 0x80 if value else 2)


class _Instruction(NamedTuple):
    execute: Callable[[_Mpu], None]
    cycles: int
    pays_for_page_crossing: int
    far_mode: str | None  # the addressing mode, if it can reach beyond the zero page for its operand


_FAR_ADDRESS: dict[str, Callable[[_Mpu], int]] = {
    "abs": MPU.AbsoluteAddr,
    "abx": MPU.AbsoluteXAddr,
    "aby": MPU.AbsoluteYAddr,
    "inx": MPU.IndirectXAddr,
    "iny": MPU.IndirectYAddr,
}


def _instruction(opcode: int) -> _Instruction | None:
    name, mode = MPU.disassemble[opcode]
    if name == "???":
        return None
    cycles = 6 if opcode == _DEC_ABSOLUTE else MPU.cycletime[opcode]  # py65 says 3
    far = mode in _FAR_ADDRESS and name not in ("JMP", "JSR")
    return _Instruction(MPU.instruct[opcode], cycles, MPU.extracycles[opcode], mode if far else None)


# Plain tuples unpack faster than named ones.
_INSTRUCTIONS = [entry and entry[:] for entry in map(_instruction, range(256))]


class ReferenceCpu:
    def __init__(self, bus: Bus, onlookers: frozenset[int]) -> None:
        self._bus = bus
        self._onlookers = onlookers
        self._mpu = _Mpu(bus.memory)

    @property
    def registers(self) -> Registers:
        mpu = self._mpu
        return Registers(mpu.pc, mpu.a, mpu.x, mpu.y, mpu.sp, mpu.p)

    @registers.setter
    def registers(self, registers: Registers) -> None:
        mpu = self._mpu
        mpu.pc, mpu.a, mpu.x, mpu.y, mpu.sp, mpu.p = registers

    def run(self, deadline: int, stops: bytes) -> Halt:
        bus, mpu, instructions = self._bus, self._mpu, _INSTRUCTIONS
        memory, cycles, pc = bus.memory, bus.cycles, mpu.pc
        halt = Halt.DEADLINE
        while cycles < deadline:
            if stops[pc]:
                halt = Halt.STOP_ADDRESS
                break
            instruction = instructions[memory[pc]]
            if instruction is None:
                halt = Halt.UNDOCUMENTED
                break
            execute, cost, mpu.addcycles, far_mode = instruction
            mpu.pc = pc + 1 & 0xFFFF
            mpu.excycles = 0
            if far_mode and self._may_leave_ram(far_mode):
                bus.cycles = cycles
                self._execute_on_bus(pc, execute, far_mode)
            else:
                execute(mpu)
            cycles += cost + mpu.excycles
            pc = mpu.pc & 0xFFFF
        bus.cycles, mpu.pc = cycles, pc
        return halt

    def step(self) -> bool:
        return self.run(self._bus.cycles + 1, NO_STOPS) is Halt.DEADLINE

    def _may_leave_ram(self, mode: str) -> bool:
        memory, operand = self._bus.memory, self._mpu.pc
        if mode == "iny":
            return memory[memory[operand] + 1 & 0xFF] >= _NEAR_DEVICES
        return mode == "inx" or memory[operand + 1 & 0xFFFF] >= _NEAR_DEVICES

    def _execute_on_bus(self, pc: int, execute: Callable[[_Mpu], None], mode: str) -> None:
        """Lend py65 the operand's cell, holding what the bus gives, and pass on what it leaves there."""
        bus, mpu, memory = self._bus, self._mpu, self._bus.memory
        address = _FAR_ADDRESS[mode](mpu)
        mpu.excycles = 0
        if address < RAM_SIZE:
            execute(mpu)
            return
        name, _ = MPU.disassemble[memory[pc]]
        if mode in _INDEXED and (name in _STORES or name in _MODIFIES):
            # The 6502 first reads where the index leads without its carry, so STA $C030,X clicks twice.
            before_carry = address - (mpu.x if mode == "abx" else mpu.y) & 0xFF00 | address & 0xFF
            if before_carry >= RAM_SIZE:
                bus.write(before_carry, 0)
        kept = operand = memory[address]
        if name not in _STORES:
            looking_on = address < KEYBOARD_STROBE and pc in self._onlookers
            memory[address] = operand = bus.keyboard.latch if looking_on else bus.read(address)
        execute(mpu)
        result, memory[address] = memory[address], kept
        if name in _MODIFIES:
            bus.write(address, operand)  # as the 6502 does, which is why INC $C030 can be heard
        if name in _MODIFIES or name in _STORES:
            bus.write(address, result)
