"""Defines a script, which is the input for one run of a listing, and the file that stores scripts."""

import json
import re
from os import PathLike
from typing import NamedTuple

from emu.errors import InputError
from emu.host.decoding import read_text
from emu.machine import LARGEST_SEED
from emu.peripherals.draws import random_number

VERSION = 1
LARGEST_FILE = 4 << 20  # of scripts, of wording or of a proof


class Script(NamedTuple):
    """The keys to type, and the seed for RND."""

    keys: str = ""
    seed: int | None = None
    odd_at: int | None = None  # where in the keys the first answer starts that a careful person would avoid
    absurd_at: int | None = None  # and the first that no person would give
    stop: str | None = None  # as in `Result.stop`; "limit" if the listing still ran when the search gave up
    chosen: tuple[
        tuple[int, float], ...
    ] = ()  # numbers for RND to give, each with its place, counting from 1

    @property
    def is_odd(self) -> bool:
        return self.odd_at is not None and self.odd_at < len(self.keys)

    @property
    def absurd(self) -> bool:
        return self.absurd_at is not None and self.absurd_at < len(self.keys)

    def for_json(self) -> dict[str, object]:
        chosen = {"chosen": dict(self.chosen)} if self.chosen else {}
        return {"seed": self.seed, "keys": self.keys, "absurd": self.absurd, **chosen}


class RunError(NamedTuple):
    line: int
    message: str
    script: Script


class Exploration(NamedTuple):
    """What `explore` found. The lists of numbers are line numbers."""

    lines: list[int]  # that hold code
    reached: list[int]
    one_sided: list[int]  # those reached that have an IF or ON which did not go every way
    scripts: list[Script]
    errors: list[RunError]

    def to_json(self) -> str:
        """Write the file of scripts, with each on a row of its own, so that a change is easy to read."""
        marks = ("odd_at", "absurd_at", "stop")
        scripts = [each.for_json() | {name: getattr(each, name) for name in marks} for each in self.scripts]
        errors = [{"line": line, "message": words} | script.for_json() for line, words, script in self.errors]
        rows = {name: json.dumps(value) for name, value in {"version": VERSION, **self._asdict()}.items()}
        for name, items in (("scripts", scripts), ("errors", errors)):
            if items:
                rows[name] = "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in items) + "\n  ]"
        return "{\n" + ",\n".join(f'  "{name}": {row}' for name, row in rows.items()) + "\n}\n"


def read_scripts(path: str | PathLike[str]) -> list[Script]:
    """Read the scripts that `applesoft explore -o` has stored."""
    text = read_text(path, LARGEST_FILE)
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a file of scripts from applesoft explore: {error}") from None
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise InputError(f"{path} has scripts of version {version}, which need a newer Undercut")
        case {"version": int(), "scripts": [_, *_] as scripts}:
            return [stored_script(each, f"{path}, script {number}") for number, each in enumerate(scripts, 1)]
    raise InputError(
        f'{path} is not a file of scripts from applesoft explore: it needs "version" and "scripts"'
    )


def stored_script(stored: object, place: str) -> Script:
    """Check a script from a file. `place` says where it is, for the message."""
    if not isinstance(stored, dict) or not isinstance(keys := stored.get("keys"), str) or not keys.isascii():
        raise InputError(f'{place}: "keys" must be a string of keys that the Apple has')
    seed = stored.get("seed")
    if seed is not None and not (type(seed) is int and 0 <= seed <= LARGEST_SEED):
        raise InputError(f'{place}: "seed" must be a whole number from 0 to {LARGEST_SEED}')
    odd_at, absurd_at = (
        at if isinstance(at := stored.get(name), int) else None for name in ("odd_at", "absurd_at")
    )
    chosen = stored.get("chosen", {})
    pairs = [(at, random_number(n)) for at, n in chosen.items()] if isinstance(chosen, dict) else [("", None)]
    sound = [(int(at), n) for at, n in pairs if re.fullmatch("[1-9][0-9]{0,8}", at) and n is not None]
    if len(sound) < len(pairs):
        raise InputError(
            f'{place}: "chosen" must give a number from 0 up to 1 for each place, as in {{3 = 0.25}}'
        )
    return Script(keys, seed, odd_at, absurd_at, stored.get("stop"), tuple(sorted(sound)))
