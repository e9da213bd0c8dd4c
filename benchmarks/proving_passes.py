"""Measure what `prove`'s search loses without each of its own passes.

It uses the even-numbered games of a clone of coding-horror/basic-computer-games, which are not for tuning.
A goal is a way from one statement to another, or an outcome of a comparison. To save time, it leaves out the
long listings.
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from pathlib import Path

from benchmarks.porting import Game, games_in, subject_of
from emu.host.commands import whole_number
from emu.host.parallel import ordered_map
from emu.porting.explore.finder import Finder
from emu.porting.explore.passes import Experiment
from emu.porting.explore.search import search, work_for
from emu.porting.gaps import reach_of
from emu.porting.prove.proving import DEFAULT_EFFORT

_MOST_LINES = 112
_PASSES = ("aimed-draws", "solved-answer", "long-game", "loaded-dice", "every-edge")


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser(
        "python -m benchmarks.proving_passes", None, __doc__, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument("clone", type=Path, metavar="CLONE", help="the folder of the clone")
    parser.add_argument("--jobs", type=whole_number(1), metavar="N", help="processes to use")
    args = parser.parse_args(arguments)
    games = [game for game in games_in(args.clone) if game.name[1] in "02468"]
    games = [game for game in games if len(subject_of(game).program.code_lines) <= _MOST_LINES]
    trials = {"no pass": (), "all five": _PASSES} | {name: (name,) for name in _PASSES}
    for name, without in trials.items():
        goals, gaps = zip(*ordered_map(partial(_searched, without), games, args.jobs), strict=True)
        figures = (
            f"{sum(goals):,} goals, {sum(gaps)} ways not taken, and none in {gaps.count(0)} of {len(games)}"
        )
        print(f"with {name} switched off: {figures}", flush=True)
    return 0


def _searched(without: tuple[str, ...], game: Game) -> tuple[int, int]:
    subject, experiment = subject_of(game), Experiment(without)
    search(finder := Finder(subject, experiment, may_choose=True), work_for(subject, DEFAULT_EFFORT))
    program, ways = finder.program, reach_of(subject.listing.lines).ways
    decisions = {way for way in ways if way[0] in program and program[way[0]].is_decision}
    return experiment.goals, len(decisions.difference(finder.leads.best))


if __name__ == "__main__":
    sys.exit(main())
