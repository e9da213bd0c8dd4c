"""Defines a script, which is the input for one run of a listing, and the file that stores scripts."""

import json
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from emu.errors import InputError
from emu.host.decoding import decode_text
from emu.machine import LARGEST_SEED

VERSION = 1


class Script(NamedTuple):
    """The keys to type, and the seed for RND."""

    keys: str = ""
    seed: int | None = None
    odd_at: int | None = None  # where in the keys the first answer starts that a careful person would avoid
    absurd_at: int | None = None  # and the first that no person would give
    stop: str | None = None  # as in `Result.stop`; "limit" if the listing still ran when the search gave up

    @property
    def is_odd(self) -> bool:
        return self.odd_at is not None and self.odd_at < len(self.keys)

    @property
    def absurd(self) -> bool:
        return self.absurd_at is not None and self.absurd_at < len(self.keys)

    def for_json(self) -> dict[str, object]:
        return {"seed": self.seed, "keys": self.keys, "absurd": self.absurd}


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
        scripts = [script.for_json() | script._asdict() for script in self.scripts]
        errors = [{"line": line, "message": words} | script.for_json() for line, words, script in self.errors]
        rows = {name: json.dumps(value) for name, value in {"version": VERSION, **self._asdict()}.items()}
        for name, items in (("scripts", scripts), ("errors", errors)):
            if items:
                rows[name] = "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in items) + "\n  ]"
        return "{\n" + ",\n".join(f'  "{name}": {row}' for name, row in rows.items()) + "\n}\n"


def read_scripts(path: str | PathLike[str]) -> list[Script]:
    """Read the scripts that `applesoft explore -o` has stored."""
    try:
        stored = json.loads(decode_text(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a file of scripts from applesoft explore: {error}") from None
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise InputError(f"{path} has scripts of version {version}, which need a newer Undercut")
        case {"version": int(), "scripts": [_, *_] as scripts}:
            return [_script(each, f"{path}, script {number}") for number, each in enumerate(scripts, 1)]
    raise InputError(
        f'{path} is not a file of scripts from applesoft explore: it needs "version" and "scripts"'
    )


def _script(stored: object, place: str) -> Script:
    if not isinstance(stored, dict) or not isinstance(keys := stored.get("keys"), str) or not keys.isascii():
        raise InputError(f'{place}: "keys" must be a string of keys that the Apple has')
    seed = stored.get("seed")
    if seed is not None and not (type(seed) is int and 0 <= seed <= LARGEST_SEED):
        raise InputError(f'{place}: "seed" must be null, or a whole number from 0 to {LARGEST_SEED}')
    odd_at, absurd_at = (
        at if isinstance(at := stored.get(name), int) else None for name in ("odd_at", "absurd_at")
    )
    return Script(keys, seed, odd_at, absurd_at, stored.get("stop"))
