"""Checks a port of Undercut against the listing, over many games. In a test: `assert verify(port=Mine)`."""

from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from emu import InputError
from emu.hardware import CTRL_C, key_codes
from emu.host import Progress, printable, shell_command
from emu.host.parallel import ordered_map
from emu.text import counted
from pyundercut.prices.settings import Settings
from pyundercut.verify.contrasts import Contrast
from pyundercut.verify.lockstep import Lockstep, Outcome
from pyundercut.verify.ports import Port
from pyundercut.verify.scripts import Script, make_script

__all__ = ["Contrast", "Difference", "Report", "verify"]

DEFAULT_GAMES = 20
DEFAULT_TIMEOUT = 10.0


class Difference(NamedTuple):
    game: int  # from 1
    round: int  # 0 if it shows before any key
    seed: int | None  # Applesoft's
    keys: str  # as far as the one that shows it
    contrasts: list[Contrast]
    command: str | None  # None if the listing was given as text, or the port as a class and not by name

    def __str__(self) -> str:
        when = f"in round {self.round}" if self.round else "before round 1"
        heading = f"The listing and the port differ {when} of game {self.game}."
        again = self.command or f"verify(..., seed={self.seed}, keys={self.keys!r})"
        lines = [heading, "", *map(str, self.contrasts), "", "To see it again:", f"  {again}"]
        return printable("\n".join(lines))


class Report(NamedTuple):
    """A report is true if the two agreed throughout. It prints as `undercut verify` does, in pytest too."""

    games: int  # how many agreed to their end
    rounds: int  # how many agreed
    difference: Difference | None

    def __bool__(self) -> bool:
        return self.difference is None

    def __repr__(self) -> str:
        if self.difference:
            return str(self.difference)
        games, rounds = counted(self.games, "game"), counted(self.rounds, "round")
        return f"The listing and the port agree: {games}, {rounds}."


def verify(
    listing: str | PathLike[str] | None = None,
    *,
    games: int = DEFAULT_GAMES,
    keys: str | None = None,
    seed: int | None = None,
    variant: bool = False,
    intro: bool = True,
    port: Port | None = None,
    rom: str | PathLike[str] | None = None,
    cpu: str | None = None,
    jobs: int | None = 1,
    timeout: float = DEFAULT_TIMEOUT,
    share_rnd: bool = False,
) -> Report:
    """Compare the picks, scores, weights and screen after every key, and stop at the first difference.

    listing  a file's name, or a listing's text; by default the Prices'
    games    how many generated games to play; `seed` chooses the series
    keys     play one game with these keys instead; `seed` is then Applesoft's
    variant  use the article's variant of the port, and of the default listing
    intro    False drops the lines of the title sequence
    port     your own port: a class, its name as "FILE.py:CLASS", or a command as a list of words
    jobs     how many processes to use, or None for one a core; the report is the same for any
    timeout  how many seconds a command may take over one pick
    share_rnd  have a command's own generator give the listing's random numbers
    """
    if isinstance(listing, str) and "\n" not in listing:
        listing = Path(listing)
    settings = Settings(listing, variant, intro, rom, cpu)
    lockstep = Lockstep(
        settings, settings.read_listing(), settings.port if port is None else port, timeout, share_rnd
    )
    return play_games(lockstep, games, keys, seed, jobs)


def play_games(
    lockstep: Lockstep, games: int, keys: str | None, seed: int | None, jobs: int | None
) -> Report:
    """Do the work of `verify`, on a listing that has been read already."""
    if lockstep.share_rnd and (callable(lockstep.port) or isinstance(lockstep.port, str | PathLike)):
        raise InputError("--share-rnd is for a command; a class is given the seed, for emu.porting.Rnd")
    if games < 1:
        raise InputError(f"the number of games must be 1 or more, not {games}")
    if keys and CTRL_C in key_codes(keys):
        raise InputError("Ctrl-C cannot be among the keys, because it stops the listing")
    if keys is None:
        outcomes = ordered_map(partial(_play_generated, lockstep, seed), range(games), jobs)
    else:
        games, outcomes = 1, ordered_map(lockstep.play, [Script(seed, keys)])

    agreed = rounds = 0
    with closing(outcomes), Progress("games", games) as progress:
        for outcome in outcomes:
            if outcome.contrasts:
                break
            agreed, rounds = agreed + 1, rounds + outcome.round
            progress.advance()
        else:
            return Report(agreed, rounds, None)

    script, last_round, contrasts = lockstep.simplify(outcome)
    difference = Difference(agreed + 1, last_round, *script, contrasts, _command(lockstep, script))
    return Report(agreed, rounds + max(last_round - 1, 0), difference)


def _play_generated(lockstep: Lockstep, seed: int | None, index: int) -> Outcome:
    return lockstep.play(make_script(index, seed, lockstep.settings.variant))


def _command(lockstep: Lockstep, script: Script) -> str | None:
    """Write the command that plays this script again, if the listing and the port both have names."""
    settings, _, port, timeout, share_rnd = lockstep
    if isinstance(settings.listing, str):
        return None
    command = settings.command("verify", *script)
    if callable(port):
        return command if port is settings.port else None
    if isinstance(port, str | PathLike):
        return f"{command} {shell_command(['--port', Path(port)])}"
    limit = [] if timeout == DEFAULT_TIMEOUT else ["--timeout", f"{timeout:g}"]
    return f"{command} {shell_command([*limit, *['--share-rnd'] * share_rnd, '--', *port])}"
