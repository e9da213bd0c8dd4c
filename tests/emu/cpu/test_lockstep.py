"""The compiled core is held to py65, instruction by instruction."""

from itertools import product
from random import Random

import pytest
from py65.devices.mpu6502 import MPU

from emu.cpu import make_cpu
from emu.cpu.core import NO_STOPS, Registers, stop_at
from emu.hardware.bus import Bus

pytest.importorskip("numba")

DOCUMENTED = [opcode for opcode in range(256) if MPU.disassemble[opcode][0] != "???"]
EDGES = [0x00, 0x01, 0x10, 0x30, 0x64, 0x70, 0x7F, 0x80, 0xBF, 0xC0, 0xC0, 0xD0, 0xFE, 0xFF]
DECIMAL = 8


class Pair:
    """The two cores, each on its own copy of one memory."""

    def __init__(self, memory, has_rom=True):
        self.buses = [Bus(memory[0xD000:] if has_rom else None) for _ in range(2)]
        onlookers = range(0, 0x10000, 3)
        self.cpus = [make_cpu(self.buses[0], "py65", onlookers), make_cpu(self.buses[1], "fast", onlookers)]
        for bus in self.buses:
            bus.memory[:0xC000] = memory[:0xC000]
            bus.keyboard.queue(bytes(range(128)))
            bus.buttons[1] = True

    def prepare(self, registers, code=()):
        for bus, cpu in zip(self.buses, self.cpus, strict=True):
            cpu.registers = registers
            for offset, byte in enumerate(code):
                bus.memory[registers.pc + offset & 0xFFFF] = byte

    def run(self, cycles, stops=NO_STOPS):
        before = self.cpus[0].registers
        reference, fast = (
            (cpu.run(bus.cycles + cycles, stops), cpu.registers, bus.cycles, bus.switches, bus.keyboard.latch)
            for bus, cpu in zip(self.buses, self.cpus, strict=True)
        )
        assert fast == reference, before
        same_memory = self.buses[0].memory == self.buses[1].memory
        assert same_memory, before

    def check_devices(self):
        reference, fast = ((bus.snapshot(), bus.clicks, bus.transcript.take_notes()) for bus in self.buses)
        assert fast == reference


def edgy_byte(random):
    return random.choice(EDGES) if random.random() < 0.5 else random.randrange(256)


def random_registers(random):
    pc = random.choice([random.randrange(0xBF), 0, 1, 0xD0, 0xFF]) << 8 | edgy_byte(random)
    return Registers(pc, *(edgy_byte(random) for _ in range(4)), random.randrange(256) | 0x30)


def test_there_are_151_documented_opcodes():
    assert len(DOCUMENTED) == 151


@pytest.mark.parametrize("has_rom", [True, False])
def test_every_opcode_does_the_same_in_the_same_time(has_rom):
    random = Random(6502)
    pair = Pair(bytes(edgy_byte(random) for _ in range(0x10000)), has_rom)
    for opcode in list(range(256)) * 150:
        pair.prepare(random_registers(random), [opcode, edgy_byte(random), edgy_byte(random)])
        pair.run(1)
    pair.check_devices()


@pytest.mark.parametrize("opcode", [0x69, 0xE9], ids=["ADC", "SBC"])
def test_decimal_arithmetic_agrees_for_every_pair_of_bytes(opcode):
    # For each Y: TYA, set the carry, do the sum, and keep A and the flags in two tables.
    pair = Pair(bytes(0x10000))
    for value, carry in product(range(256), (0x18, 0x38)):
        code = [0x98, carry, opcode, value, 0x08, 0x99, 0, 0x20, 0x68, 0x99, 0, 0x21, 0xC8, 0xD0, 0xF1, 0x02]
        pair.prepare(Registers(pc=0x300, p=0x30 | DECIMAL), code)
        pair.run(10_000)
        assert pair.cpus[1].registers.pc == 0x30F


def test_long_runs_of_random_code_agree():
    random = Random(1977)
    pair = Pair(bytes(random.choices(DOCUMENTED + [0xC0] * 30, k=0x10000)))
    stops = stop_at(random.sample(range(0x10000), 100))
    for _ in range(1000):
        pair.prepare(random_registers(random))
        pair.run(random.randrange(2000), stops)
    pair.check_devices()
