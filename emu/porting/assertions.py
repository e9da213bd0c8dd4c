"""Lets a pytest do what `applesoft compare` does.

The imports are inside the functions, since a port that only wants `Real` should not wait for them.
"""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emu.porting.script import Script


def stored_scripts(path: str | os.PathLike[str]) -> "list[Script]":
    """Read the scripts that `applesoft explore -o` has stored. Each has `keys`, `seed` and `absurd`."""
    from emu.porting.script import read_scripts

    return read_scripts(path)


def assert_same_output(
    listing: str | bytes | os.PathLike[str],
    command: Sequence[str | os.PathLike[str]],
    keys: "str | Script" = "",
    seed: int | None = None,
    exact: bool = False,
    *,
    accepted: str | os.PathLike[str] | None = None,
    share_rnd: bool = False,
    lower_case: bool = False,
) -> None:
    """Do what `applesoft compare` does, for a test. The AssertionError holds its report.

    `keys` may be one of the `stored_scripts`, which has its own seed.
    """
    from emu.listing import read_listing
    from emu.porting.compare.accepted import read_accepted
    from emu.porting.compare.comparison import CUT_SHORT, compare
    from emu.porting.compare.report import report
    from emu.porting.port import Port
    from emu.porting.script import Script
    from emu.porting.subject import Subject

    __tracebackhide__ = True  # pytest then points at the caller
    if isinstance(command, str):
        raise TypeError(f"the command must be a list of words, such as {command.split()}")
    script = keys if isinstance(keys, Script) else Script(keys, seed)
    subject = Subject(read_listing(listing, lower_case), lower_case=lower_case)
    port = Port(tuple(os.fspath(word) for word in command), share_rnd=share_rnd)
    verdict = compare(subject, port, [script]).verdict(read_accepted(accepted) if accepted else [], exact)
    is_meant_to_stop = script.stop in ("error", "limit") and verdict.doubts == [CUT_SHORT]
    if verdict.differences or (verdict.doubts and not is_meant_to_stop):
        raise AssertionError(report(verdict, subject.source))
