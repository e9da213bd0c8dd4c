"""Writes what exploring found, for people."""

from collections.abc import Iterator
from itertools import groupby

from emu.host.quoting import shell_command
from emu.porting.script import Exploration, RunError, Script
from emu.porting.subject import Subject
from emu.text import counted

_MOST_RANGES = 8


def report(subject: Subject, found: Exploration) -> str:
    """Show the listing with a mark on each line that was not reached, and then the errors and the totals."""
    return "".join(f"{row}\n" for row in _rows(subject, found))


def _rows(subject: Subject, found: Exploration) -> Iterator[str]:
    missed = set(found.lines) - set(found.reached)
    for line in subject.listing.lines:
        mark = "!!" if line.number in missed else " ?" if line.number in found.one_sided else "  "
        yield f"{mark} {subject.source(line.number)}"
    yield ""
    if missed or found.one_sided:
        yield "!! was not reached;  ? has an IF or ON that did not go every way"
    mendable = subject.mendable(found.errors)
    for error in found.errors:
        yield describe_error(error, mendable)
    absurd = sum(script.absurd for script in found.scripts)
    yield f"{counted(len(found.scripts), 'script')} {describe_reach(found.lines, found.reached)}"
    if absurd:
        yield f"{counted(absurd, 'script')} with an answer that no person would give, marked as absurd"


def describe_reach(lines: list[int], reached: list[int]) -> str:
    """Say how many lines were reached, and which were not."""
    groups = (
        list(group) for is_reached, group in groupby(lines, set(reached).__contains__) if not is_reached
    )
    ranges = [f"{group[0]}-{group[-1]}" if group[1:] else str(group[0]) for group in groups]
    missed = ", ".join(ranges[:_MOST_RANGES]) + ", ..." * (len(ranges) > _MOST_RANGES)
    return f"reached {len(reached)} of {len(lines)} lines" + f"; not {missed}" * bool(ranges)


def describe_error(error: RunError, mendable: list[int]) -> str:
    line, message, script = error
    words = f"{message} IN {line}" if message.startswith("?") else f"an error in line {line}: {message}"
    cure = "mends it" if line in mendable else "does not mend it"
    return f"{words} (applesoft repair {cure}), given {describe_script(script)}"


def describe_script(script: Script) -> str:
    """Give a script as the options of `run` and `compare`."""
    seed = [] if script.seed is None else ["--seed", str(script.seed)]
    keys = [f"--keys={script.keys}"] if script.keys.startswith("-") else ["--keys", script.keys]
    options = shell_command(seed + keys * bool(script.keys)).replace("\\012", "\\n")
    return (options or "no keys") + " (with an absurd answer)" * script.absurd
