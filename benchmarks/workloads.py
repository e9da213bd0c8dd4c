"""The work that is timed, with what a real ROM made of it, and the commands that do it on each engine."""

import json
import sysconfig
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import Job
from emu.bus import CYCLES_PER_SECOND

APPLESOFT, UNDERCUT = (str(Path(sysconfig.get_path("scripts"), name)) for name in ("applesoft", "undercut"))

_HERE = Path(__file__).parent
_RECORDINGS = _HERE.parent / "tests" / "data" / "recordings"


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

    def bobbin_job(self, bobbin: Path, rom: Path) -> Job:
        options = ["--machine", "plus", "--simple", "--rom-file", str(rom), "--run-basic", str(self.path)]
        return Job([str(bobbin), *options], self.output.__eq__)


class Game(NamedTuple):
    seed: int
    moves: str
    computer: str
    screen: list[str]
    cycles: int
    name: str = "Undercut"

    def job(self, engine: list[str]) -> Job:
        def is_right(printed: str) -> bool:
            report = json.loads(printed)
            return (report["computer"], report["screen"]) == (self.computer, self.screen)

        return Job([UNDERCUT, "replay", "--json", *self._arguments, *engine], is_right)

    def verify_job(self) -> Job:
        return _verify_job(1, self._arguments)

    @property
    def _arguments(self) -> list[str]:
        return ["--seed", str(self.seed), "--moves", self.moves]


def apple_seconds(work: Program | Game) -> float:
    return work.cycles / CYCLES_PER_SECOND


def programs() -> list[Program]:
    return [
        Program(
            _HERE / "programs" / f"{case['name'].removeprefix('bench/')}.bas", case["output"], case["cycles"]
        )
        for case in _recordings("bench")
    ]


def game() -> Game:
    """The first recorded game that has a seed. It has all 200 rounds."""
    case = next(case for case in _recordings("undercut") if case["seed"] is not None)
    return Game(case["seed"], case["moves"], case["computer"], case["screen"], case["cycles"])


def generated_games(count: int) -> Job:
    return _verify_job(count, ["--games", str(count)])


def long_run(folder: Path, laps: int) -> Program:
    """A loop that computes, makes string garbage and prints. Its cycles were not recorded."""
    path = folder / f"laps-{laps}.bas"
    path.write_text(f'10 FOR I=1 TO {laps}: S=S+LEN(STR$(I)+"X"): PRINT S: NEXT\n')
    totals = accumulate(len(f"{lap}X") for lap in range(1, laps + 1))
    return Program(path, "".join(f"{total}\n" for total in totals), 0)


def _verify_job(games: int, arguments: list[str]) -> Job:
    def is_right(printed: str) -> bool:
        report = json.loads(printed)
        return (report["agree"], report["rounds"]) == (True, 200 * games)

    return Job([UNDERCUT, "verify", "--jobs", "1", "--json", *arguments], is_right)


def _recordings(name: str) -> list[Any]:
    return [json.loads(row) for row in (_RECORDINGS / f"{name}.jsonl").read_text().splitlines()]
