"""Lets a pytest do what `applesoft prove` or `compare` does.

The imports are inside the functions, since a port that only wants `Real` should not wait for them.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from emu.errors import InputError

if TYPE_CHECKING:
    from emu.porting.port import Port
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
    from emu.porting.compare.concluding import conclude
    from emu.porting.compare.report import report
    from emu.porting.script import Script
    from emu.porting.subject import Subject

    __tracebackhide__ = True  # pytest then points at the caller
    port = _port(command, share_rnd)
    script = keys if isinstance(keys, Script) else Script(keys, seed)
    subject = Subject(read_listing(listing, lower_case), lower_case=lower_case)
    verdict = conclude(compare(subject, port, [script]), read_accepted(accepted) if accepted else [], exact)
    is_meant_to_stop = script.stop in ("error", "limit") and verdict.doubts == [CUT_SHORT]
    if verdict.differences or (verdict.doubts and not is_meant_to_stop):
        raise AssertionError(report(verdict, subject.source))


def assert_proved(
    listing: str | os.PathLike[str],
    command: Sequence[str | os.PathLike[str]],
    proof: str | os.PathLike[str] | None = None,
    *,
    lower_case: bool = False,
) -> None:
    """Do what `applesoft prove` does, for a test, but never change the proof.

    The proof lies beside the listing's file, unless one is named. The AssertionError holds the report.
    """
    from emu.listing import read_listing
    from emu.porting.prove.proof import proof_beside
    from emu.porting.prove.proving import Prover
    from emu.porting.prove.report import report
    from emu.porting.subject import Subject

    __tracebackhide__ = True
    port, path = _port(command, share_rnd=True), Path(proof or proof_beside(Path(listing)))
    subject = Subject(read_listing(Path(listing), lower_case), lower_case=lower_case)
    if proof and not path.exists():
        raise InputError(f"there is no proof {path}; applesoft prove makes one")
    prover = Prover(subject, port, path, jobs=1, writes=False)
    if (outcome := prover.prove()).word != "proved":
        raise AssertionError(report(outcome, prover.subject.source, path))


def _port(command: Sequence[str | os.PathLike[str]], share_rnd: bool) -> "Port":
    from emu.porting.port import Port

    if isinstance(command, str):
        raise TypeError(f"the command must be a list of words, such as {command.split()}")
    return Port(tuple(os.fspath(word) for word in command), share_rnd=share_rnd)
