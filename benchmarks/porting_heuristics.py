"""Count the wins of each of `compare`'s heuristics, and measure what switching it off costs.

None was tuned on these ports, which are made from a clone of coding-horror/basic-computer-games:

  right  each listing's own output in one of three other styles, which should differ only in wording
  wrong  the same for listings with a digit changed or a line lost, which should show a bug
  real   the clone's Perl ports; nobody has labelled these, so it counts the reports whose bugs change
"""

import shutil
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.porting import Game, games_in, subject_of
from benchmarks.porting_mutants import other_mutants
from benchmarks.porting_styles import STYLES, restyled
from emu.engine import Status
from emu.porting.compare.comparison import Comparison
from emu.porting.compare.heuristics import Heuristic, switched_off, wins
from emu.porting.compare.trial import Trial, try_port
from emu.porting.compare.verdict import WORDING
from emu.porting.port import Port, PortRun
from emu.porting.runner import ListingRun, run_listing
from emu.porting.script import read_scripts
from emu.porting.subject import Subject

_SCRIPTS_TRIED, _SCRIPTS_KEPT, _MUTANTS_TRIED = 4, 2, 4  # for each game
_MOST_ANSWERS, _MOST_CHARACTERS, _MOST_SECONDS = 5, 1500, 30  # for each script; the seconds are the Apple's
_PORT_SECONDS = 2
_COLUMNS = {"wins": "wins", "right": "false alarms", "wrong": "bugs missed", "real": "reports changed"}

# This has a Perl port share RND, and stop at the end of its input.
_PERL = r"""-M5; BEGIN { $| = 1; open my $file, $ENV{APPLESOFT_RND}; my @numbers = <$file>;
*CORE::GLOBAL::rand = sub (;$) { shift(@numbers) * ($_[0] || 1) }; *CORE::GLOBAL::sleep = sub {};
*CORE::GLOBAL::readline = sub (;*) { CORE::readline($_[0]) // die "EOF\n" } }"""


class Case(NamedTuple):
    sort: str  # "right", "wrong" or "real"
    subject: Subject
    runs: list[tuple[ListingRun, PortRun]]

    def bugs(self) -> list[tuple[str, int]]:
        verdict = Comparison(self.subject, Port(()), [Trial(*pair) for pair in self.runs]).verdict()
        return [(each.kind, each.line) for each in verdict.differences if each.kind is not WORDING]

    def measure(self) -> Counter[tuple[str, str]]:
        """Judge it with all the heuristics, and then without each one that was used."""
        wins.clear()
        before = self.bugs()
        figures = Counter({("ports", self.sort): 1, ("with a bug", self.sort): int(bool(before))})
        for heuristic, count in list(wins.items()):
            switched_off.add(heuristic)
            after = self.bugs()
            switched_off.clear()
            more = bool(after) - bool(before)
            figures[heuristic.name, self.sort] = {"right": more, "wrong": -more}.get(
                self.sort, after != before
            )
            figures[heuristic.name, "wins"] = count
        return figures


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser(
        "python -m benchmarks.porting_heuristics", None, __doc__, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument("clone", type=Path, metavar="CLONE", help="the folder of the clone")
    parser.add_argument("keep", type=Path, metavar="FOLDER", help="the scripts that benchmarks.porting kept")
    args, figures = parser.parse_args(arguments), Counter[tuple[str, str]]()
    for game in games_in(args.clone):
        if (scripts := args.keep / f"{game.name}.json").exists():
            print(game.name, file=sys.stderr)
            for case in cases(game, scripts):
                figures.update(case.measure())
    if not figures:
        sys.exit(f"porting_heuristics: {args.keep} has no scripts for the games in {args.clone}")
    for sort in ("right", "wrong", "real"):
        print(f"{figures['ports', sort]} {sort} ports, {figures['with a bug', sort]} reported to have a bug")
    print(f"\n{'':20}", *(f"{title:>15}" for title in _COLUMNS.values()))
    for name in Heuristic.__members__:
        print(f"{name:20}", *(f"{figures[name, column]:15,}" for column in _COLUMNS))
    return 0


def cases(game: Game, scripts: Path) -> Iterator[Case]:
    subject = subject_of(game)._replace(max_seconds=_MOST_SECONDS)
    plain = [each for each in read_scripts(scripts) if not each.absurd][:_SCRIPTS_TRIED]
    short = [each._replace(keys="".join(each.keys.splitlines(True)[:_MOST_ANSWERS])) for each in plain]
    runs = [run_listing(subject, script) for script in short]
    runs = [run for run in runs if run.stop is not Status.RUNNING and len(run.text) <= _MOST_CHARACTERS]
    if not (runs := sorted(runs, key=lambda run: -len(run.reached))[:_SCRIPTS_KEPT]):
        return
    mutants = islice(other_mutants(subject.listing, runs[0].reached, Random(game.name)), _MUTANTS_TRIED)
    wrong = filter(None, (_quiet_bug(subject._replace(listing=each), runs) for each in mutants))
    style = STYLES[int(game.name[:2]) % len(STYLES)]
    for sort, theirs in (("right", runs), ("wrong", next(wrong, None))):
        if theirs:
            printed = [PortRun(restyled(run, style)) for run in theirs]
            yield Case(sort, subject, list(zip(runs, printed, strict=True)))
    for path in sorted(game.listing.parent.glob("perl/*.pl"))[:1]:
        port = Port(("perl", _PERL, path.name), _PORT_SECONDS)
        with TemporaryDirectory() as scratch, chdir(shutil.copytree(path.parent, Path(scratch, "port"))):
            pairs = [(run, try_port(port, run).port) for run in runs]
        yield Case("real", subject, pairs)


def _quiet_bug(mutant: Subject, runs: list[ListingRun]) -> list[ListingRun] | None:
    """Return a mutant's runs if it prints something else, and no error or endless loop gives it away."""
    theirs = []
    for run in runs:
        theirs.append(its := run_listing(mutant, run.script))
        if its.stop in (Status.ERROR, Status.RUNNING) and its.stop is not run.stop:
            return None
    return theirs if [run.text.split() for run in runs] != [run.text.split() for run in theirs] else None


if __name__ == "__main__":
    sys.exit(main())
