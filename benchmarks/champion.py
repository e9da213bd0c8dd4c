"""Measure the champion against its targets, and print the figures of docs/develop/measurements.md.

Each margin is a mean with its standard error (s.e.). Exits 1 if a target is missed.
The RoShamBo bots need the open-spiel package: pip install -e '.[bench]'
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter

from benchmarks import champion_roshambo, champion_undercut
from benchmarks.champion_trials import Plan
from emu.errors import InputError
from emu.host.commands import BAD_INPUT, INTERRUPTED, whole_number

SECTIONS = {
    "prices": champion_undercut.prices,
    "cousins": champion_undercut.cousins,
    "roshambo": champion_roshambo.population,
}


def main(arguments: list[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    all_met = True
    try:
        for name in args.only or SECTIONS:
            report = SECTIONS[name](Plan(args.games, args.seed, args.jobs))
            print(report.table, end="\n\n")
            for target, met in report.targets.items():
                print(f"{'met' if met else 'MISSED'}: {target}")
                all_met &= met
            print(flush=True)
    except InputError as error:
        print(f"champion: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0 if all_met else 1


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "python -m benchmarks.champion", description=__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=list(SECTIONS), help="the sections to measure (default: all)")
    add("--games", type=whole_number(2), metavar="N", help="against each opponent (default: by section)")
    add("--seed", type=whole_number(0), default=0, metavar="N", help="(default: 0)")
    add("--jobs", type=whole_number(1), metavar="N", help="processes to use (default: one for each core)")
    return parser


if __name__ == "__main__":
    sys.exit(main())
