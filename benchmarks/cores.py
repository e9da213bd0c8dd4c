"""The speed of each 6502 core once it is running, in millions of cycles a second of processor time."""

from pathlib import Path
from time import process_time

from py65.devices.mpu6502 import MPU

from benchmarks.measuring import WrongOutputError
from benchmarks.workloads import Program
from emu import Machine

_SAMPLE_SECONDS = 3  # emulated; py65 would take minutes over the whole of every program
_SAMPLE_STEPS = 1_000_000  # about as long


def bare_py65(rom: Path, program: Program) -> float:
    """py65 as it comes, with a list for memory: no devices, and nothing looking for output or for the end."""
    machine = _started(rom, "py65", program)
    registers = machine.engine.registers()
    assert registers
    mpu = MPU(list(machine.bus.memory))
    mpu.pc, mpu.a, mpu.x, mpu.y, mpu.sp, mpu.p = registers
    step, began = mpu.step, process_time()
    for _ in range(_SAMPLE_STEPS):
        step()
    return int(mpu.processorCycles) / (process_time() - began) / 1e6


def on_the_bus(rom: Path, program: Program, cpu: str) -> float:
    """A core as the product runs it, with its devices and its watch on the ROM."""
    machine = _started(rom, cpu, program)
    began = process_time()
    result = machine.run() if cpu == "fast" else machine.run(_SAMPLE_SECONDS)
    seconds = process_time() - began
    if result.output != (program.output if cpu == "fast" else program.output[: len(result.output)]):
        raise WrongOutputError(f"{program.name} printed the wrong output on {cpu}:\n{result.output[-400:]}")
    return result.cycles / seconds / 1e6


def _started(rom: Path, cpu: str, program: Program) -> Machine:
    machine = Machine(rom, cpu)
    machine.load(program.path)
    machine.start()
    return machine
