"""The work that is timed, with what a real ROM made of it, and the commands that do it on each engine."""

import json
import sys
import sysconfig
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import Job
from emu.hardware.bus import CYCLES_PER_SECOND

APPLESOFT, UNDERCUT = (str(Path(sysconfig.get_path("scripts"), name)) for name in ("applesoft", "undercut"))

_HERE = Path(__file__).parent
ROOT = _HERE.parent
_RECORDINGS = ROOT / "tests" / "data" / "recordings"


class Bobbin(NamedTuple):
    executable: str
    rom: Path
    scratch: Path

    def command(self, listing: str) -> list[str]:
        """It is good until the next is made, since they share a file."""
        path = self.scratch / "bobbin.bas"
        path.write_text(listing)
        options = ["--machine", "plus", "--simple", "--rom-file", str(self.rom), "--run-basic", str(path)]
        return [self.executable, *options]


class Program(NamedTuple):
    path: Path
    output: str
    cycles: int

    @property
    def name(self) -> str:
        return self.path.stem

    def job(self, engine: list[str]) -> Job:
        command = [APPLESOFT, "run", str(self.path), "--headless", "--max-seconds", "100000", *engine]
        return Job(command, self.output.__eq__)

    def job_in(self, checkout: Path) -> Job:
        """The same with no ROM, from the source in that folder and not from what is installed."""
        start = "import sys; sys.path[0] = sys.argv.pop(1); from emu.cli import main; sys.exit(main())"
        job = self.job([])
        return job._replace(command=[sys.executable, "-c", start, str(checkout), *job.command[1:]])

    def bobbin_job(self, bobbin: Bobbin) -> Job:
        return Job(bobbin.command(self.path.read_text()), self.output.__eq__)


class Game(NamedTuple):
    seed: int
    moves: str
    computer: str
    scores: list[int]
    screen: list[str]
    cycles: int
    name: str = "Undercut"

    def job(self, engine: list[str]) -> Job:
        def is_right(printed: str) -> bool:
            report = json.loads(printed)
            return (report["computer"], report["screen"]) == (self.computer, self.screen)

        return Job([UNDERCUT, "replay", "--json", *self._arguments, *engine], is_right)

    def bobbin_job(self, bobbin: Bobbin) -> Job:
        """bobbin has no option for a seed, and prints the last scores and the round with nothing between."""
        listing = f"0 X=RND(-{self.seed})\n" + (ROOT / "basic" / "undercut.bas").read_text()
        last_row = f"{self.scores[0]}{len(self.moves)}{self.scores[1]}"
        return Job(
            bobbin.command(listing), lambda printed: printed.split()[-1:] == [last_row], "\n" + self.moves
        )

    def verify_job(self) -> Job:
        return _verify_job(1, self._arguments)

    @property
    def _arguments(self) -> list[str]:
        return ["--seed", str(self.seed), "--moves", self.moves]


def apple_seconds(work: Program | Game) -> float:
    return work.cycles / CYCLES_PER_SECOND


def programs() -> list[Program]:
    """Return the four programs of arithmetic and strings."""
    return _recorded("bench", _HERE / "programs")


def kinds() -> list[Program]:
    """Return the twelve programs that each do one other kind of work."""
    return _recorded("kinds", _HERE / "programs" / "kinds")


def _recorded(name: str, folder: Path) -> list[Program]:
    return [
        Program(folder / f"{case['name'].removeprefix(name + '/')}.bas", case["output"], case["cycles"])
        for case in _recordings(name)
    ]


def game() -> Game:
    """The first recorded game that has a seed. It has all 200 rounds."""
    case = next(case for case in _recordings("undercut") if case["seed"] is not None)
    return Game(case["seed"], case["moves"], case["computer"], case["scores"], case["screen"], case["cycles"])


def generated_games(count: int) -> Job:
    return _verify_job(count, ["--games", str(count)])


def long_run(folder: Path, laps: int) -> Program:
    """A loop that computes, makes string garbage and prints, each lap alike. It has no recorded cycles."""
    path = folder / f"laps-{laps}.bas"
    numbers = range(100_000, 100_000 + laps)
    path.write_text(f'10 FOR I={numbers[0]} TO {numbers[-1]}: A$=STR$(I*2)+"X": PRINT RIGHT$(A$,3): NEXT\n')
    return Program(path, "".join(f"{number * 2 % 100:02}X\n" for number in numbers), 0)


def _verify_job(games: int, arguments: list[str]) -> Job:
    def is_right(printed: str) -> bool:
        report = json.loads(printed)
        return (report["agree"], report["rounds"]) == (True, 200 * games)

    return Job([UNDERCUT, "verify", "--jobs", "1", "--json", *arguments], is_right)


def _recordings(name: str) -> list[Any]:
    return [json.loads(row) for row in (_RECORDINGS / f"{name}.jsonl").read_text().splitlines()]
