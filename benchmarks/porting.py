"""Measure `explore` and `compare` on a clone of coding-horror/basic-computer-games.

Each game's listing is repaired first. The ports are strangers' programs; each runs in a copy of its folder.
Exits 1 if a target is missed.

To measure one of explore's passes, give a folder of other .bas files for CLONE, with and without the pass.
Try several seeds, since the search's luck matters as much as most passes.
"""

import shutil
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from contextlib import chdir
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from benchmarks.porting_mutants import OwnPort, operators, reworded
from emu.applesoft.model import Program
from emu.host.commands import whole_number
from emu.host.parallel import ordered_map
from emu.listing import read_listing
from emu.porting.compare.comparison import compare
from emu.porting.compare.concluding import conclude
from emu.porting.compare.report import report
from emu.porting.explore.passes import Experiment
from emu.porting.explore.search import DEFAULT_EFFORT, PASSES, explore
from emu.porting.port import Port
from emu.porting.runner import run_listing
from emu.porting.script import Script, read_scripts
from emu.porting.subject import Subject
from emu.scans import repair

SECTIONS = ("explore", "mutants", "ports")

# Known bugs in the ports, each with its kind and its line or its error.
_KNOWN_BUGS = {"15": ("crash", "KeyError"), "52": ("value", 134), "66": ("value", 82)}


class Game(NamedTuple):
    name: str
    listing: Path
    port: Path | None


def main(arguments: list[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    games = [game for game in games_in(args.clone) if not args.games or game.name[:2] in args.games]
    if not games:
        sys.exit(f"porting: there are no such games in {args.clone}")
    totals, peaks, passes = Counter[str](), Counter[str](), Experiment()
    with TemporaryDirectory() as scratch:
        args.keep = (args.keep or Path(scratch)).resolve()
        args.keep.mkdir(exist_ok=True)
        results = ordered_map(partial(_measure, args), games, args.jobs)
        for game, (figures, experiment) in zip(games, results, strict=True):
            print(f"{game.name:24}", ", ".join(f"{name} {n}" for name, n in figures.items()), flush=True)
            passes.turns += experiment.turns
            passes.wins += experiment.wins
            totals += figures
            peaks |= figures
    for name in filter(passes.turns.get, PASSES):
        print(f"pass {name:19} met a new goal in {passes.wins[name]:,} of {passes.turns[name]:,} turns")
    if totals["ms"]:
        print(f"{totals['goals']:,} goals met in {totals['ms'] / 1000:.0f} processor seconds")
    targets = _targets(totals, peaks)
    print("", *(f"{'met' if met else 'MISSED'}: {target}" for target, met in targets.items()), sep="\n")
    return int(not all(targets.values()))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "python -m benchmarks.porting", description=__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("clone", type=Path, metavar="CLONE", help="the folder of the clone")
    add("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="what to measure (default: all)")
    add("--games", nargs="+", metavar="NN", help="the games' two-digit numbers (default: all)")
    add("--mutants", type=whole_number(1), default=5, metavar="N", help="of each listing (default: 5)")
    add("--without", nargs="+", choices=PASSES, default=(), metavar="NAME", help="switch off: %(choices)s")
    add("--effort", type=whole_number(1), default=DEFAULT_EFFORT, metavar="N", help="as for explore")
    add("--seed", type=int, default=0, metavar="N", help="for the search's own choices")
    add("--keep", type=Path, metavar="FOLDER", help="for the reports, and for scripts that later runs reuse")
    add("--jobs", type=whole_number(1), metavar="N", help="processes to use (default: one for each core)")
    return parser


def games_in(clone: Path) -> list[Game]:
    folders, listings = (sorted(clone.resolve().glob(each)) for each in ("[0-9][0-9]_*/", "*.bas"))
    return [*filter(None, map(_game, folders)), *(Game(path.stem, path, None) for path in listings)]


def subject_of(game: Game) -> Subject:
    return Subject(read_listing(repair(read_listing(game.listing)).data))


def _game(folder: Path) -> Game | None:
    """Of several listings or ports, take the two whose names are most alike, and then the shortest."""
    listings, ports = sorted(folder.glob("*.bas")), sorted(folder.glob("python/*.py"))

    def unlikeness(game: Game) -> tuple[float, int]:
        ours, theirs = (
            path.stem.lower().replace("_", "") for path in (game.listing, game.port or game.listing)
        )
        return -SequenceMatcher(None, ours, theirs).ratio(), len(game.listing.name)

    pairs = [Game(folder.name, listing, port) for listing in listings for port in ports]
    pairs = pairs or [Game(folder.name, listing, None) for listing in listings]
    return min(pairs, key=unlikeness) if pairs and not folder.name.startswith("00") else None


def _measure(args: Namespace, game: Game) -> tuple[Counter[str], Experiment]:
    subject = subject_of(game)
    stored, figures = args.keep / f"{game.name}.json", Counter[str]()
    experiment = Experiment(args.without, args.seed)
    if "explore" in args.only or not stored.exists():
        started = process_time()
        stored.write_text(explore(subject, args.effort, experiment).to_json(), encoding="utf-8")
        figures.update(ms=round(1000 * (process_time() - started)), MB=_megabytes(), goals=experiment.goals)
    scripts = read_scripts(stored)
    if {"explore", "mutants"} & set(args.only):
        runs = [run_listing(subject, script) for script in scripts]  # so as not to take explore's word
        reached = {line for run in runs for line in run.reached}
        lines = Program(subject.listing.lines).code_lines
        figures.update(scripts=len(scripts), lines=len(lines), reached=len(reached))
        if "mutants" in args.only:
            figures.update(_mutants(subject, OwnPort(subject, runs), args.mutants))
    if "ports" in args.only and game.port:
        figures.update(_port(game.name, game.port, subject, scripts, args.keep))
    return figures, experiment


def _megabytes() -> int:
    """Return the most memory that this process has held, where the system tells it."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def _mutants(subject: Subject, own: OwnPort, most: int) -> dict[str, int]:
    plain, other_words = subject.listing, reworded(subject.listing)
    comparison = own.comparison(other_words)
    accepted = comparison.new_wording([])
    verdict, places = comparison.verdict(accepted), operators(plain, most)
    figures = {"mutants": len(places), f"reworded {verdict.word}": 1}
    for name, port, wording in (("caught", plain, []), ("caught reworded", other_words, accepted)):
        figures[name] = sum(own.catches(port, place, wording) for place in places)
    return figures


def _port(name: str, port: Path, subject: Subject, scripts: list[Script], keep: Path) -> dict[str, int]:
    with TemporaryDirectory() as scratch, chdir(shutil.copytree(port.parent, Path(scratch, "port"))):
        command = Port((sys.executable, port.name), share_rnd=True)
        verdict = conclude(compare(subject, command, scripts, jobs=1), [], jobs=1)
    (keep / f"{name}.txt").write_text(report(verdict, subject.source), encoding="utf-8")
    figures = {
        "ports": 1,
        f"led with {verdict.differences[0].kind if verdict.differences else verdict.word}": 1,
    }
    if bug := _KNOWN_BUGS.get(name[:2]):
        found = [(each.kind, place) for each in verdict.differences for place in (each.line, each.port[:8])]
        figures |= {"known bugs": 1, "found": bug in found}
    return figures


def _targets(totals: Counter[str], peaks: Counter[str]) -> dict[str, bool]:
    def share(part: str, whole: str, what: str, least: float) -> dict[str, bool]:
        if not totals[whole]:
            return {}
        ratio = totals[part] / totals[whole]
        return {f"{totals[part]:,} of {totals[whole]:,} {what}: {ratio:.1%}, for {least:.0%}": ratio >= least}

    targets = share("reached", "lines", "lines reached", 0.95)
    if peaks["ms"]:
        targets[f"{peaks['ms'] / 1000:.1f} processor seconds at most, for 20"] = peaks["ms"] <= 20_000
        targets[f"{peaks['MB']} MB at most, for 300"] = peaks["MB"] < 300
    targets |= share("caught", "mutants", "mutants caught", 0.9)
    targets |= share("caught reworded", "mutants", "caught with the wording accepted", 0.9)
    if totals["mutants"]:
        counts = ", ".join(
            f"{totals[f'reworded {word}']} {word}" for word in ("same", "unproved", "different")
        )
        targets[f"reworded listings: {counts}"] = not totals["reworded different"]
    if totals["ports"]:
        leads = ", ".join(
            f"{count} {name}" for name, count in sorted(totals.items()) if name.startswith("led")
        )
        found = f"{totals['found']} of {totals['known bugs']} known bugs found"
        targets[f"{found}; of {totals['ports']} reports, {leads}"] = totals["found"] == totals["known bugs"]
    return targets


if __name__ == "__main__":
    sys.exit(main())
