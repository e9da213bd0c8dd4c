"""The tables that the benchmark prints. Each section measures, and returns its text."""

from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks import cores, workloads
from benchmarks.measuring import Job, Meter
from benchmarks.workloads import Bobbin, Game, Program, apple_seconds
from pyundercut.tables import aligned

APPLE, INTERPRETER, PY65, FAST, BOBBIN = "real Apple", "interpreter", "ROM, py65", "ROM, fast", "bobbin"

_FEW_GAMES = 10
_FEW_LAPS = 20_000

Times = dict[str, dict[str, float]]  # by engine, then by workload


class Bench(NamedTuple):
    meter: Meter
    rom: Path | None  # a plain 12K file
    cpus: list[str]  # the cores to run the ROM on
    bobbin: Bobbin | None
    other_checkout: Path | None = None

    @property
    def engines(self) -> dict[str, list[str]]:
        """The options that choose each of ours."""
        on_rom = {f"ROM, {cpu}": ["--rom", str(self.rom), "--cpu", cpu] for cpu in self.cpus}
        return {INTERPRETER: [], **on_rom}


def engines(bench: Bench) -> str:
    programs, game = workloads.programs(), workloads.game()
    times: Times = {}
    works: list[Program | Game] = [*programs, game]
    for work in works:  # the engines take turns, so that a busy spell falls on all of them
        jobs = {engine: work.job(options) for engine, options in bench.engines.items()}
        if bench.bobbin:
            jobs[BOBBIN] = work.bobbin_job(bench.bobbin)
        times.setdefault(APPLE, {})[work.name] = apple_seconds(work)
        for engine, job in jobs.items():
            times.setdefault(engine, {})[work.name] = bench.meter.best(job).seconds
    rows = [[name, *(_figure(each.get(name)) for each in times.values())] for name in times[APPLE]]
    tables = [
        _table("Seconds, as a whole process", ["", *times], rows),
        ratios("the four programs (geometric mean)", times, [program.name for program in programs]),
        ratios("a game of Undercut", times, [game.name]),
    ]
    return "\n\n".join(tables)


def ratios(title: str, times: Times, names: list[str]) -> str:
    means = {
        engine: geometric_mean(each[name] for name in names)
        for engine, each in times.items()
        if names[0] in each
    }
    yardsticks = [engine for engine in (APPLE, PY65, BOBBIN) if engine in means]
    rows = [
        [engine, *(_figure(means[yardstick] / mean) for yardstick in yardsticks)]
        for engine, mean in means.items()
        if engine != APPLE
    ]
    return _table(f"Times as fast on {title}", ["", *(f"as {name}" for name in yardsticks)], rows)


def kinds(bench: Bench) -> str:
    """Time each kind of work with no ROM, against a real Apple and bobbin."""
    speeds = {}
    for program in workloads.kinds():
        seconds = bench.meter.best(program.job([])).seconds
        speeds[program.name] = [seconds, apple_seconds(program) / seconds]
        if bench.bobbin:
            speeds[program.name].append(bench.meter.best(program.bobbin_job(bench.bobbin)).seconds / seconds)
    speeds["geometric mean"] = list(map(geometric_mean, zip(*speeds.values(), strict=True)))
    headings = ["", "seconds", f"times a {APPLE}", *[f"times {BOBBIN}"] * bool(bench.bobbin)]
    rows = [[name, *map(_figure, each)] for name, each in speeds.items()]
    return _table("Each kind of work, as a whole process with no ROM", headings, rows)


def running(bench: Bench) -> str:
    if not (rom := bench.rom):
        return "The 6502 cores were not measured: that needs --rom."
    speeds = {}
    for program in workloads.programs():
        laps = [
            [cores.bare_py65(rom, program), *(cores.on_the_bus(rom, program, cpu) for cpu in bench.cpus)]
            for _ in range(bench.meter.repeats)
        ]
        speeds[program.name] = list(map(max, zip(*laps, strict=True)))
    means = speeds["geometric mean"] = list(map(geometric_mean, zip(*speeds.values(), strict=True)))
    speeds["times py65 on a list"] = [mean / means[0] for mean in means]
    rows = [[name, *map(_figure, each)] for name, each in speeds.items()]
    return _table("MHz, once running", ["", "py65 on a list", *list(bench.engines)[1:]], rows)


def verify(bench: Bench) -> str:
    game, many = workloads.game(), 2 * _FEW_GAMES
    times = {
        "one game, with start-up": bench.meter.best(game.verify_job()).seconds,
        f"each of {many} games": bench.meter.best(workloads.generated_games(many)).seconds / many,
    }
    rows = [
        [name, _figure(seconds), _figure(apple_seconds(game) / seconds)] for name, seconds in times.items()
    ]
    return _table(
        "undercut verify, on the interpreter and one core", ["", "seconds", f"times a {APPLE}"], rows
    )


def memory(bench: Bench) -> str:
    """py65 is left out: it would add minutes, and holds nothing that the fast core's process does not."""
    programs = workloads.programs()
    rows = [
        [engine, *(_figure(bench.meter.once(program.job(options)).megabytes) for program in programs)]
        for engine, options in bench.engines.items()
        if engine != PY65
    ]
    return _table("Peak MB of a headless run", ["", *(program.name for program in programs)], rows)


def scaling(bench: Bench) -> str:
    def laps_on(options: list[str]) -> Callable[[int], Job]:
        return lambda laps: workloads.long_run(bench.meter.scratch, laps).job(options)

    cases: list[tuple[str, int, Callable[[int], Job]]] = [
        ("games of verify", _FEW_GAMES, workloads.generated_games)
    ]
    cases += [
        (f"laps, {engine}", _FEW_LAPS, laps_on(options))
        for engine, options in bench.engines.items()
        if engine != PY65
    ]
    rows = []
    for what, size, job in cases:
        small, large = bench.meter.best(job(size)), bench.meter.best(job(10 * size))
        figures = (
            small.seconds,
            large.seconds,
            large.seconds / small.seconds,
            small.megabytes,
            large.megabytes,
        )
        rows.append([f"{size:,} {what}", *map(_figure, figures)])
    return _table("Ten times the work", ["", "seconds", "tenfold", "ratio", "peak MB", "tenfold"], rows)


def against(bench: Bench) -> str:
    if not bench.other_checkout:
        return "No other checkout was measured: that needs --against."
    rows = []
    for program in workloads.programs():
        jobs = [program.job_in(checkout) for checkout in (workloads.ROOT, bench.other_checkout)]
        laps = [[bench.meter.once(job).seconds for job in jobs] for _ in range(bench.meter.repeats + 1)]
        ours, theirs = map(min, zip(*laps, strict=True))
        rows.append([program.name, *map(_figure, (ours, theirs, ours / theirs))])
    return _table("Seconds, as a whole process", ["", "this checkout", "the other", "ratio"], rows)


SECTIONS = {each.__name__: each for each in (engines, kinds, running, verify, memory, scaling, against)}


def _table(title: str, headings: list[str], rows: list[list[str]]) -> str:
    return f"{title}\n{aligned([headings, *rows])}"


def _figure(number: float | None) -> str:
    """Three significant digits are more than a timing can claim."""
    if number is None:
        return "-"
    return f"{float(f'{number:.3g}'):,.0f}" if number >= 99.95 else f"{number:#.3g}"
