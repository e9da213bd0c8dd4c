"""A difference as people read it, and as a recording that the tests hold the interpreter to."""

import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from difftest.engines import Runs
from difftest.exclusions import HIRES_PAGES
from difftest.trial import Difference
from emu.hardware.text_page import COLUMNS, screen_rows
from emu.listing import read_listing

_BEFORE, _AFTER = 30, 50  # characters of output shown around the first that differs


def describe(name: str, difference: Difference) -> str:
    program, runs = difference
    rows = [f"{name} differs in {', '.join(runs.differing)}", *program.listing.splitlines()]
    rows += [f"keys: {program.keys!r}"] * bool(program.keys)
    rows += [f"typed: {program.typed!r}"] * bool(program.typed)
    rows += [f"seed: {program.seed}"] * (program.seed is not None)
    if not runs.interpreter.text_page:
        rows += ["the interpreter raised an exception:", *runs.interpreter.stop.splitlines()]
    else:
        for title, rom, interpreter in _contrasts(runs):
            rows += [f"{title}:", f"  ROM          {rom}", f"  interpreter  {interpreter}"]
    return "\n  ".join(rows)


def _contrasts(runs: Runs) -> Iterator[tuple[str, str, str]]:
    rom, interpreter = runs
    if rom.stop != interpreter.stop:
        yield "stop", rom.stop, interpreter.stop
    if rom.output != interpreter.output:
        at = _unequal(rom.output, interpreter.output)[0]
        shown = slice(max(at - _BEFORE, 0), at + _AFTER)
        yield f"output from character {shown.start}", repr(rom.output[shown]), repr(interpreter.output[shown])
    elif places := _unequal(rom.text_page, interpreter.text_page):
        row, column = divmod(places[0], COLUMNS)
        ours, theirs = (
            f"{run.text_page[places[0]]:3} in {screen_rows(run.text_page)[row]!r}" for run in runs
        )
        yield f"text page, {len(places)} bytes, first in row {row}, column {column}", ours, theirs
    if places := _unequal(rom.hires_pages, interpreter.hires_pages):
        ours, theirs = (f"{run.hires_pages[places[0]]:08b}" for run in runs)
        yield f"hi-res pages, {len(places)} bytes, first at {HIRES_PAGES.start + places[0]}", ours, theirs


def _unequal(left: Sequence[object], right: Sequence[object]) -> list[int]:
    return [place for place, pair in enumerate(zip_longest(left, right)) if pair[0] != pair[1]]


def record(path: Path, name: str, difference: Difference) -> None:
    """Append what the ROM did, unless the file has that run already."""
    program, (rom, interpreter) = difference
    given = {"listing": program.listing, "keys": program.keys or None, "seed": program.seed}
    given["typed"] = program.typed or None
    rows = path.read_text().splitlines() if path.exists() else []
    if any(given == {key: case.get(key) for key in given} for case in map(json.loads, filter(None, rows))):
        return
    checked = {"program": read_listing(program.listing).image, "text_page": rom.text_page}
    if any(rom.hires_pages) or any(interpreter.hires_pages):
        checked["hires_pages"] = rom.hires_pages
    case = {
        "name": name,
        **{key: value for key, value in given.items() if value is not None},
        "stop": rom.stop,
        "output": rom.output,
        "screen": screen_rows(rom.text_page),
        "cycles": rom.cycles,
        "crc32": {key: zlib.crc32(data) for key, data in checked.items()},
    }
    with path.open("a") as file:
        print(json.dumps(case), file=file)
