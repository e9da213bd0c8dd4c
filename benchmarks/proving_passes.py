"""Measure what `prove`'s search loses without each of its own passes.

It uses the even-numbered games of a clone of coding-horror/basic-computer-games, which are not for tuning.
A goal is a way from one statement to another, or an outcome of a comparison.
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

_PASSES = ("aimed-draws", "solved-answer", "long-game", "loaded-dice", "every-edge")


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser(
        "python -m benchmarks.proving_passes", None, __doc__, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument("clone", type=Path, metavar="CLONE", help="the folder of the clone")
    parser.add_argument("--effort", type=whole_number(1), default=4, metavar="N", help="(default: 4)")
    parser.add_argument("--jobs", type=whole_number(1), metavar="N", help="processes to use")
    args = parser.parse_args(arguments)
    games = [game for game in games_in(args.clone) if game.name[1] in "02468"]
    trials = {"no pass": (), "all five": _PASSES} | {name: (name,) for name in _PASSES}
    for name, without in trials.items():
        goals = sum(ordered_map(partial(_goals, args.effort, without), games, args.jobs))
        print(f"{goals:,} goals with {name} switched off", flush=True)
    return 0


def _goals(effort: int, without: tuple[str, ...], game: Game) -> int:
    subject, experiment = subject_of(game), Experiment(without)
    search(Finder(subject, experiment, may_choose=True), work_for(subject, effort))
    return experiment.goals


if __name__ == "__main__":
    sys.exit(main())
