"""--port and --opponent, which put a Python player in the listing's place for `play` and `replay`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from emu import InputError
from pyundercut.cli.listing_options import listing_settings
from pyundercut.games import UNDERCUT, Player, legal_move
from pyundercut.players import Venue, find_player
from pyundercut.players.custom import CRASHES, describe_crash


def add_opponent_arguments(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--port", action="store_true", help="the Python port, in place of the listing")
    group.add_argument(
        "--opponent",
        metavar="PLAYER",
        help="any player that 'undercut arena --help' lists, such as champion, in place of the listing",
    )


def has_python_opponent(args: Namespace) -> bool:
    return args.port or args.opponent is not None


def python_opponent(args: Namespace, seed: int | None) -> Player:
    """Make a fresh player for --port or --opponent."""
    if args.port:
        _refuse_beside("--port", args, "listing", "rom", "inspect")
        return listing_settings(args).port(seed)
    _refuse_beside("--opponent", args, "listing", "variant", "inspect")
    return _Refereed(args.opponent, Venue(UNDERCUT, args.rom, args.cpu), seed or 0)


def _refuse_beside(flag: str, args: Namespace, *others: str) -> None:
    for other in others:
        if getattr(args, other):
            raise InputError(f"{flag} plays in place of the listing, so it cannot be given with --{other}")


class _Refereed:
    """A player found by name, which may be a user's. A crash or an illegal move names it and the round."""

    def __init__(self, name: str, venue: Venue, seed: int) -> None:
        self._name = name
        self._round = 1
        with redirect_stdout(sys.stderr):
            build = find_player(name, venue)
        with self._blamed():
            self._player = build(seed)

    def choose(self) -> int:
        with self._blamed():
            return legal_move(self._player.choose(), UNDERCUT)

    def observe(self, mine: int, theirs: int) -> None:
        with self._blamed():
            self._player.observe(mine, theirs)
        self._round += 1

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):
                yield
        except CRASHES as error:
            raise InputError(
                f"{self._name} failed in round {self._round}: {describe_crash(error)}"
            ) from error
