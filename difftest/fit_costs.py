"""Fits the interpreter's table of costs to a ROM, and prints the table for emu/interpreter/costs.py.

Generated programs, calibration.bas and those in basic/ are stepped on both engines. For each statement the
ROM gives the cycles, and the interpreter how often it did each piece of work. Non-negative least squares
does the rest.
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

from difftest.generator import generate
from emu import Machine
from emu.engine import Position, Status
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.progress import Progress
from emu.interpreter.costs import CYCLES

_DIGIT = 1 << 32
_STATEMENTS_STEPPED, _VISITS_KEPT = 1500, 3
_CHEAPEST = 6  # or a loop of free work would never reach its deadline
_KEYS = "3141253" * 4  # for the programs in basic/


class Sample(NamedTuple):
    counts: list[int]  # in the order of CYCLES
    cycles: int  # on the ROM, less those that the interpreter knows exactly


def _count_instead_of_charging() -> None:
    """Give each piece of work its own digit of the clock, in a huge base. The lowest keeps exact cycles."""
    CYCLES.update({work: _DIGIT**place for place, work in enumerate(CYCLES, 1)})


def _statements(machine: Machine, patience: int) -> Iterator[tuple[Position | None, int]]:
    """Yield each statement that runs to its end, with the time that it took."""
    bus, engine = machine.bus, machine.engine
    for _ in range(_STATEMENTS_STEPPED):
        position, start = engine.position(), bus.cycles
        if engine.step(start + patience) is not Status.RUNNING or bus.cycles >= start + patience:
            return
        yield position, bus.cycles - start


def _samples(rom: Machine, interpreter: Machine) -> Iterator[Sample]:
    visits: Counter[Position | None] = Counter()
    real, estimated = (
        _statements(rom, 30 * CYCLES_PER_SECOND),
        _statements(interpreter, _DIGIT ** (len(CYCLES) + 1)),
    )
    for (position, cycles), (our_position, digits) in zip(real, estimated, strict=False):
        if position != our_position:
            return
        visits[position] += 1
        if position and visits[position] <= _VISITS_KEPT:
            exact, *counts = np.frombuffer(digits.to_bytes(4 * len(CYCLES) + 4, "little"), "<u4").tolist()
            yield Sample(counts, cycles - exact)


def measure(rom: Path, programs: int) -> list[Sample]:
    here = Path(__file__).parent
    generated = (generate(0, index) for index in range(programs))
    runs = [(program.listing, program.keys) for program in generated]
    runs += [(path.read_text(), _KEYS) for path in sorted((here.parent / "basic").glob("*.bas"))]
    calibration = (here / "calibration.bas").read_text()
    runs += [(f"0 X = RND ( - {seed})\n{calibration}", "") for seed in range(1, programs // 4)]
    machines = Machine(rom), Machine()
    for machine in machines:
        machine.start()
    at_run = [machine.snapshot() for machine in machines]
    _count_instead_of_charging()
    samples: list[Sample] = []
    with Progress("programs", len(runs)) as progress:
        for listing, keys in runs:
            for machine, snapshot in zip(machines, at_run, strict=True):
                machine.restore(snapshot)
                machine.load(listing)
                machine.type(keys)
            samples += _samples(*machines)
            progress.advance()
    return samples


def fit(samples: list[Sample]) -> tuple[dict[str, int], float]:
    """Return the costs, and the median error of a statement as a share of its time."""
    counts = np.array([sample.counts for sample in samples], dtype=float)
    cycles = np.array([sample.cycles for sample in samples], dtype=float)
    weights = np.maximum(cycles, 500) ** -0.5  # a long statement is many operations, and so varies more
    costs = nnls(counts * weights[:, None], cycles * weights, maxiter=10_000)[0].round().clip(_CHEAPEST)
    error = np.median(abs(counts @ costs - cycles) / np.maximum(cycles, 1))
    return dict(zip(CYCLES, map(int, costs), strict=True)), float(error)


def main() -> None:
    parser = argparse.ArgumentParser("python -m difftest.fit_costs", description=__doc__)
    rom = os.environ.get("APPLE2_ROM")
    parser.add_argument("--rom", type=Path, default=rom, required=not rom, help="default: $APPLE2_ROM")
    parser.add_argument("--programs", type=int, default=1500, help="how many to generate")
    args = parser.parse_args()
    samples = measure(args.rom, args.programs)
    costs, error = fit(samples)
    for work, cost in costs.items():
        print(f'    "{work}": {cost},')
    print(f"# {len(samples)} statements; median error {error:.1%}")


if __name__ == "__main__":
    main()
