"""Measure `prove` on a clone of coding-horror/basic-computer-games, with each listing as its own port.

Each listing is repaired first. `prove` was tuned on the odd-numbered games, so the halves are reported apart.
The times are for whole commands, and include the port's processes. Exits 1 if a target is missed.

The mutants are made here, and not by `prove`. Those in equivalent_mutants.txt are left out.
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.porting import Game, games_in, subject_of
from benchmarks.porting_mutants import Slip, slips
from emu.host.commands import whole_number
from emu.host.parallel import ordered_map
from emu.listing.escapes import listing_text
from emu.porting.compare.comparison import Comparison
from emu.porting.compare.trial import Trial
from emu.porting.port import Port, PortRun
from emu.porting.prove.proof import proof_beside, read_proof
from emu.porting.runner import ListingRun, run_listing
from emu.porting.subject import Subject

APPLESOFT = Path(sys.executable).with_name("applesoft")
_OWN_PORT = (sys.executable, Path(__file__).with_name("own_port.py"))
_EQUIVALENT = Path(__file__).with_name("equivalent_mutants.txt")

Figures = dict[str, Any]


def main(arguments: list[str] | None = None) -> int:
    args = parser("proving", __doc__).parse_args(arguments)
    results = {}
    for game, figures in measured(args, _measure):
        survivors = figures.pop("survivors")
        print(f"{game.name:24}", ", ".join(f"{name} {value}" for name, value in figures.items()), flush=True)
        print("".join(f"    survived: {each}\n" for each in survivors), end="")
        results[game.name] = figures
    halves = {"odd": 1, "even": 0}.items()
    targets = [
        (f"{half}: {words}", is_met)
        for half, parity in halves
        for words, is_met in _targets([results[name] for name in results if int(name[:2]) % 2 == parity])
    ]
    return reported(targets)


def parser(name: str, description: str | None) -> ArgumentParser:
    made = ArgumentParser(
        f"python -m benchmarks.{name}", None, description, formatter_class=RawDescriptionHelpFormatter
    )
    add = made.add_argument
    add("clone", type=Path, metavar="CLONE", help="the folder of the clone")
    add("keep", type=Path, metavar="FOLDER", help="for the listings and their proofs, which later runs reuse")
    add("--games", nargs="+", metavar="NN", help="the games' two-digit numbers (default: all)")
    add("--jobs", type=whole_number(1), metavar="N", help="processes to use (default: one for each core)")
    return made


def measured(args: Namespace, measure: Any) -> Iterator[tuple[Game, Figures]]:
    """Write each game's repaired listing to the folder, and yield what `measure` makes of that file."""
    games = [game for game in games_in(args.clone) if not args.games or game.name[:2] in args.games]
    if not games:
        sys.exit(f"there are no such games in {args.clone}")
    args.keep.mkdir(exist_ok=True)
    return zip(games, ordered_map(partial(_with_its_file, measure, args.keep), games, args.jobs), strict=True)


def _with_its_file(measure: Any, keep: Path, game: Game) -> Any:
    subject, path = subject_of(game), keep / f"{game.name}.bas"
    path.write_text(listing_text(subject.listing.lines), encoding="utf-8")
    return measure(subject, path)


def reported(targets: list[tuple[str, bool]]) -> int:
    print("", *(f"{'met' if is_met else 'MISSED'}: {words}" for words, is_met in targets), sep="\n")
    return int(not all(is_met for _, is_met in targets))


def prove(path: Path, *port: str | Path) -> tuple[Figures, float]:
    """Run `prove`, and return what it says and the processor seconds that it takes."""
    started = sum(os.times()[2:4])
    done = subprocess.run([APPLESOFT, "prove", path, "--json", "--jobs=1", "--", *port], capture_output=True)
    if not done.stdout:
        sys.exit(f"{path}: {done.stderr.decode()}")
    return json.loads(done.stdout), round(sum(os.times()[2:4]) - started, 1)


def _measure(subject: Subject, path: Path) -> Figures:
    figures: Figures = {}
    if not proof_beside(path).exists():
        figures["first"] = prove(path, *_OWN_PORT, path)[1]
    said, figures["later"] = prove(path, *_OWN_PORT, path)
    path.with_suffix(".json").write_text(json.dumps(said), encoding="utf-8")
    figures |= {"verdict": said["verdict"], "scripts": said["scripts"]}
    figures |= {name: len(said[name]) for name in ("lines", "reached", "gaps")}
    runs = [run_listing(subject, script) for script in read_proof(proof_beside(path)).found]
    labels = _EQUIVALENT.read_text(encoding="utf-8")
    mutants = [
        slip for slip in slips(subject.listing, path.stem) if f"{path.stem[:2]} {slip.name} " not in labels
    ]
    survivors = [
        f"{path.stem[:2]} {it.name} in {subject.source(it.line)}"
        for it in mutants
        if not _catch(subject, runs, it)
    ]
    return figures | {
        "mutants": len(mutants),
        "caught": len(mutants) - len(survivors),
        "survivors": survivors,
    }


def _catch(subject: Subject, runs: list[ListingRun], slip: Slip) -> bool:
    """Say whether the scripts show a difference, with a mutant as the port."""
    mutant = subject._replace(listing=slip.listing)
    for run in (each for each in runs if slip.line in each.reached):
        machine, _ = mutant.started(run.script)
        if (text := machine.run(subject.max_seconds).text) != run.text:
            trial = Trial(run, PortRun(text[: 2 * len(run.text) + 1000]))
            if Comparison(subject, Port(()), [trial]).differences(()):
                return True
    return False


def _targets(games: list[Figures]) -> Iterator[tuple[str, bool]]:
    def total(name: str) -> int:
        return sum(game[name] for game in games)

    for part, whole, what, least in (
        ("reached", "lines", "lines reached", 0.98),
        ("caught", "mutants", "mutants caught", 0.97),
    ):
        if total(whole):
            share = total(part) / total(whole)
            yield f"{total(part):,} of {total(whole):,} {what}: {share:.1%}, for {least:.0%}", share >= least
    if verdicts := [game["verdict"] for game in games]:
        counts = ", ".join(f"{verdicts.count(word)} {word}" for word in ("proved", "unproved", "different"))
        yield counts, "different" not in verdicts and 2 * verdicts.count("proved") >= len(games)
    for name, most in (("first", 20), ("later", 3)):
        if times := [game[name] for game in games if name in game]:
            yield (
                f"the median {name} run takes {median(times):.1f} seconds, for {most}",
                median(times) <= most,
            )


if __name__ == "__main__":
    sys.exit(main())
