"""Measure `translate` on a clone of coding-horror/basic-computer-games, after `repair`.

FOLDER is the one that benchmarks.proving has filled, since its proofs are used again. The ports are left
there. With --jsbasic and --long, it also races the ports of some listings against jsbasic.
Exits 1 if a target is missed.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.proving import APPLESOFT, Figures, measured, parser, prove, reported
from emu.applesoft.parser import parse_line
from emu.porting.prove.proof import proof_beside
from emu.porting.subject import Subject
from emu.porting.translate.assembling import HELPERS
from emu.porting.translate.untangling import DISPATCH

_RACES = 5


def main(arguments: list[str] | None = None) -> int:
    options = parser("translating", __doc__)
    options.add_argument(
        "--jsbasic", nargs=2, metavar=("DRIVER", "BASIC.JS"), help="what runs jsbasic in Node"
    )
    options.add_argument(
        "--long", nargs="+", type=Path, default=[], metavar="LISTING", help="the ones to race"
    )
    args, games = options.parse_args(arguments), []
    for game, figures in measured(args, _measure):
        print(f"{game.name:24}", ", ".join(f"{name} {value}" for name, value in figures.items()), flush=True)
        games.append(figures)
    return reported([*_targets(games), *(_race(listing, args.jsbasic) for listing in args.long)])


def _translate(listing: Path, port: Path, *options: str) -> str:
    subprocess.run([APPLESOFT, "translate", listing, "-o", port, *options], capture_output=True)
    return port.read_text(encoding="utf-8")


def _measure(subject: Subject, path: Path) -> Figures:
    figures: Figures = {}
    for name, options in (("exact", ["--exact-numbers"]), ("default", [])):
        text = _translate(path, port := path.with_suffix(f".{name}.py"), *options)
        with TemporaryDirectory() as scratch:  # where the proof may gain the scripts that show a bug
            for each in filter(Path.exists, (path, proof_beside(path))):
                shutil.copy(each, scratch)
            said, figures[f"{name} seconds"] = prove(Path(scratch, path.name), sys.executable, port)
        differences = said["differences"]
        figures[name] = f"{differences[0]['kind']} at {differences[0]['line']}" if differences else "same"
        checks = (["check", "--quiet"], ["format", "--check"])
        runs = (
            subprocess.run([sys.executable, "-m", "ruff", *it, "--no-cache", port], capture_output=True)
            for it in checks
        )
        figures["ruff"] = figures.get("ruff", True) and not any(run.returncode for run in runs)
    statements = sum(len(parse_line(line.body)) for line in subject.listing.lines)
    rows = len(text.partition(HELPERS)[0].splitlines())
    return figures | {"dispatch": DISPATCH in text, "rows a statement": round(rows / statements, 2)}


def _targets(games: list[Figures]) -> Iterator[tuple[str, bool]]:
    shares = (
        ("exact", "same", "show no difference with --exact-numbers", 0.97),
        ("default", "same", "show none by default", 0.85),
        ("dispatch", False, "have no dispatch loop", 0.9),
        ("ruff", True, "pass ruff in both forms", 1),
    )
    for name, good, words, least in shares:
        count = sum(game[name] == good for game in games)
        yield f"{count} of {len(games)} {words}, for {least:.0%}", count >= least * len(games)
    seconds = median(game["default seconds"] for game in games)
    yield f"prove takes {seconds:.1f} seconds on the median port, for 3", seconds <= 3
    size = median(game["rows a statement"] for game in games)
    yield f"the median port has {size:.2f} rows for each statement, for 2", size <= 2


def _race(listing: Path, jsbasic: list[str]) -> tuple[str, bool]:
    def seconds(*command: str | Path) -> float:
        started = perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        return perf_counter() - started

    with TemporaryDirectory() as scratch:
        _translate(listing, port := Path(scratch, "port.py"))
        times = [(seconds(sys.executable, port), seconds("node", *jsbasic, listing)) for _ in range(_RACES)]
    ours, theirs = map(min, zip(*times, strict=True))
    return (
        f"{listing.name} takes {ours:.3f} seconds, {ours / theirs:.2f} of jsbasic's time, for 0.5",
        2 * ours < theirs,
    )


if __name__ == "__main__":
    sys.exit(main())
