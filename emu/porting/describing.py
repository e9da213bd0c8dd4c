"""Puts scripts, errors and lines reached into words, for the reports of `explore` and `compare`."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from emu.host.quoting import shell_command
from emu.porting.gaps import Gap
from emu.porting.script import RunError, Script
from emu.text import counted

_MOST_RANGES = 8  # of lines that were not reached


def describe_reach(lines: list[int], reached: list[int]) -> str:
    """Say how many lines were reached, and which were not."""
    groups = (
        list(group) for is_reached, group in groupby(lines, set(reached).__contains__) if not is_reached
    )
    ranges = [f"{group[0]}-{group[-1]}" if group[1:] else str(group[0]) for group in groups]
    missed = ", ".join(ranges[:_MOST_RANGES]) + ", ..." * (len(ranges) > _MOST_RANGES)
    return f"reached {len(reached)} of {len(lines)} lines" + f"; not {missed}" * bool(ranges)


def describe_gaps(gaps: Iterable[Gap]) -> str:
    counts = Counter(gap.kind for gap in gaps).items()
    *kinds, last = [counted(count, kind).replace("chs", "ches") for kind, count in counts] or ["nothing"]
    return f"the scripts left gaps: {', '.join(kinds)}{' and ' * bool(kinds)}{last} not tried"


def describe_error(error: RunError, mendable: list[int] | None) -> str:
    """Say which error stopped a script. `mendable` lists the lines that `applesoft repair` would change."""
    line, message, script = error
    words = f"{message} IN {line}" if message.startswith("?") else f"an error in line {line}: {message}"
    if mendable is not None:
        words += f" (applesoft repair {'mends it' if line in mendable else 'does not mend it'})"
    return f"{words}, given {describe_script(script)}"


def describe_script(script: Script) -> str:
    """Give a script as the options of `run` and `compare`."""
    seed = [] if script.seed is None else ["--seed", str(script.seed)]
    keys = [f"--keys={script.keys}"] if script.keys.startswith("-") else ["--keys", script.keys]
    chosen = [word for place, number in script.chosen for word in ("--draw", f"{place}={number}")]
    options = shell_command(seed + keys * bool(script.keys) + chosen).replace("\\012", "\\n")
    return (options or "no keys") + " (with an absurd answer)" * script.absurd
