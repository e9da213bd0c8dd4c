"""Run generated programs on a real ROM and on the built-in interpreter, and shrink any that differ.

Exits 0 if none differs, and 1 if one does. The results are the same for any --jobs.
"""

import os
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from difftest.engines import RomReference
from difftest.exclusions import Exclusion
from difftest.generator import generate
from difftest.report import describe, record
from difftest.trial import Agreement, Difference, Judge, Verdict
from emu import InputError
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.commands import BAD_INPUT, INTERRUPTED, whole_number
from emu.host.files import check_output
from emu.host.parallel import ordered_map
from emu.host.progress import Progress


def main(arguments: list[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    if args.show is not None:
        print(generate(args.seed, args.show).listing, end="")
        return 0
    tally = Tally()
    try:
        _run(args, tally)
    except InputError as error:
        print(f"difftest: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print(tally)
        return INTERRUPTED
    print(tally)
    return 1 if tally.differences else 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "python -m difftest", description=__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--rom", type=Path, default=os.environ.get("APPLE2_ROM") or None, help="(default: $APPLE2_ROM)")
    add("--cpu", choices=["py65", "fast"], help="the ROM's 6502 core (default: the fastest installed)")
    add("--programs", type=whole_number(1), default=1000, metavar="N", help="how many (default: 1000)")
    add("--seed", type=whole_number(0), default=0, metavar="S", help="which series (default: 0)")
    add("--first", type=whole_number(0), default=0, metavar="I", help="where in it to begin (default: 0)")
    add("--jobs", type=whole_number(1), metavar="J", help="processes (default: one a core)")
    add("--stop-after", type=whole_number(1), default=10, metavar="N", help="differences (default: 10)")
    add("--no-shrink", action="store_true", help="report each difference with its whole program")
    add("--record", type=Path, metavar="FILE", help="append what the ROM did in each difference, as JSONL")
    add("--show", type=whole_number(0), metavar="I", help="print that program of the series, and run none")
    return parser


class Tally:
    def __init__(self) -> None:
        self.differences = 0
        self._stops: Counter[str] = Counter()
        self._exclusions: Counter[Exclusion] = Counter()
        self._cycles = 0

    def add(self, verdict: Verdict) -> None:
        if isinstance(verdict, Agreement):
            self._stops[verdict.stop.split()[0]] += 1
            self._cycles += verdict.cycles
        elif isinstance(verdict, Exclusion):
            self._exclusions[verdict] += 1
        else:
            self.differences += 1

    def __str__(self) -> str:
        agreed, left_out = self._stops.total(), self._exclusions.total()
        rows = [
            (agreed + left_out + self.differences, "programs"),
            (self.differences, "differ"),
            (agreed, f"agree, over {self._cycles / CYCLES_PER_SECOND:,.0f} emulated seconds"),
            *((count, f"  stopped as {stop!r}") for stop, count in self._stops.most_common()),
            (left_out, "left out"),
            *((count, f"  {exclusion.value}") for exclusion, count in self._exclusions.most_common()),
        ]
        return "\n".join(f"{count:7,} {what}" for count, what in rows)


def _run(args: Namespace, tally: Tally) -> None:
    if args.rom is None:
        raise InputError("give the path of an Apple ][+ ROM with --rom or in APPLE2_ROM")
    if args.record:
        check_output(args.record, [args.rom])
    _judge(args.rom, args.cpu)  # so that a bad ROM is refused, and the fast core compiled, only once
    indexes = range(args.first, args.first + args.programs)
    verdicts = ordered_map(partial(_try_program, args), indexes, args.jobs)
    with closing(verdicts), Progress("programs", args.programs) as progress:
        for index, verdict in zip(indexes, verdicts, strict=True):
            tally.add(verdict)
            if isinstance(verdict, Difference):
                name = f"difftest/{args.seed}-{index}"
                progress.clear()
                print(describe(name, verdict), end="\n\n", flush=True)
                if args.record:
                    record(args.record, name, verdict)
                if tally.differences == args.stop_after:
                    return
            progress.advance()


def _try_program(args: Namespace, index: int) -> Verdict:
    return _judge(args.rom, args.cpu).verdict(generate(args.seed, index), shrinking=not args.no_shrink)


@cache
def _judge(rom: Path, cpu: str | None) -> Judge:
    """Return this process's own judge."""
    return Judge(RomReference(rom, cpu))
