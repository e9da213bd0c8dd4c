"""Lets a person play the listing in the terminal, a line at a time, and makes a script of the game."""

import sys
from contextlib import suppress

from emu.errors import InputError
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.quoting import tell
from emu.porting.script import Script
from emu.porting.subject import Subject

_SECONDS_A_LOOK = 5  # of the Apple's time


def play(subject: Subject, script: Script) -> Script:
    """Go on from a script until the game ends, or the player's input does."""
    machine, _ = subject.started(script)
    keys, echo = script.keys, ""
    with suppress(KeyboardInterrupt):
        while True:
            result = machine.run(_SECONDS_A_LOOK)
            print(result.text.removeprefix(echo), end="", file=sys.stderr, flush=True)
            echo = ""
            if (
                result.stop not in ("input", "limit")
                or result.cycles > subject.max_seconds * CYCLES_PER_SECOND
            ):
                break
            if result.stop == "limit" and not machine.is_polling:
                continue
            if not (line := sys.stdin.readline()):
                break
            line = line.rstrip("\r\n") if subject.lower_case else line.rstrip("\r\n").upper()
            typed = f"{line}\n" if machine.wants_a_line or not line else line
            try:
                machine.type(typed)
            except InputError as error:
                tell("applesoft", str(error))
                continue
            keys, echo = keys + typed, typed if machine.wants_a_line and sys.stdin.isatty() else ""
    print(file=sys.stderr)
    return script._replace(keys=keys)
