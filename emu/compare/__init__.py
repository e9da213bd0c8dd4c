"""Gives a listing and a port the same keys, and says where their outputs first differ."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from emu.compare.difference import (
    Difference,
    context,
    exact_difference,
    loose_difference,
    without_terminal_codes,
)
from emu.compare.original import Original, Trial, line_that_prints, run_listing
from emu.compare.port import SEED_VARIABLE, Ported, run_port
from emu.listing.escapes import printable

__all__ = ["SEED_VARIABLE", "TIMEOUT", "Trial", "Verdict", "compare"]

TIMEOUT = 10.0
_BREAK = re.compile(r"\nBREAK IN \d+\Z")
_ERROR = re.compile(r"\?[A-Z' ]+ ERROR( IN \d+)?\Z")
_ERROR_ROWS = 6


class Verdict(NamedTuple):
    same: bool
    report: str


def compare(trial: Trial, command: Sequence[str], exact: bool = False, timeout: float = TIMEOUT) -> Verdict:
    original = run_listing(trial)
    ported = run_port(command, trial.keys, trial.seed, timeout, most_bytes=2**20 + 8 * len(original.text))
    if not exact:
        ported = ported._replace(text=without_terminal_codes(ported.text))
    difference = exact_difference(original.text, ported.text) if exact else _closest(original, ported.text)
    is_unsupported = original.stop == "error" and not _ERROR.search(original.text)
    was_cut_short = original.stop == "limit" or is_unsupported
    if difference and was_cut_short and not original.text[difference.listing :].strip():
        difference = None
    crashed = ported.status != 0 and original.stop == "end"
    same = not (difference or was_cut_short or crashed or ported.stopped)
    if difference:
        report = _first_difference(trial, original, ported, difference)
    elif same:
        rows = sum(bool(row.strip()) for row in original.text.split("\n"))
        report = f"same: the port prints what the listing does ({rows} {'row' if rows == 1 else 'rows'})\n"
    else:
        report = "not proved: the outputs agree as far as they go\n"
    report += _how_the_listing_ended(trial, original)
    return Verdict(same, report if same else report + _how_the_port_ended(ported))


def _closest(original: Original, ported: str) -> Difference | None:
    """A port need not echo what it reads, nor print BREAK where the listing has a STOP."""
    texts = [original.unechoed, original.text]
    if original.stop == "break":
        texts += [_BREAK.sub("", text) for text in texts]
    differences = [loose_difference(text, ported) for text in dict.fromkeys(texts)]
    return None if None in differences else max(filter(None, differences), key=lambda each: each.listing)


def _first_difference(trial: Trial, original: Original, ported: Ported, difference: Difference) -> str:
    row = original.text.count("\n", 0, difference.listing) + 1
    line = line_that_prints(trial, original, difference.listing)
    return (
        f"different: at row {row} of the listing's output{'' if line is None else f', from line {line}'}\n"
        f"the listing prints\n{context(original.text, difference.listing)}"
        f"the port prints\n{context(ported.text, difference.port)}"
    )


def _how_the_listing_ended(trial: Trial, original: Original) -> str:
    endings = {
        "input": "the listing stopped because it wants a key and none is left",
        "limit": f"the listing still ran after {trial.max_seconds:g} emulated seconds (--max-seconds)",
        "error": "the listing stopped with an error",
    }
    return "".join(f"{note}\n" for note in (endings.get(original.stop), *original.notes) if note)


def _how_the_port_ended(ported: Ported) -> str:
    if not ported.stopped and not ported.status:
        return ""
    errors = "".join(f"  | {printable(row)}\n" for row in ported.errors.splitlines()[-_ERROR_ROWS:])
    return f"the port {ported.stopped or f'exited with status {ported.status}'}\n{errors}"
