"""Finds a player by the name that people give it. Each player's code is imported only when it is wanted."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from os import PathLike
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from emu import InputError
from pyundercut.games import RPS, UNDERCUT, Game, Player, find_game
from pyundercut.players.blind import Blind, bluffs, draws
from pyundercut.players.yi import STRATEGIES, Follower, Yi

if TYPE_CHECKING:
    from emu.listing import Listing

Builder = Callable[[int], Player]  # makes a player afresh from a seed


class Venue(NamedTuple):
    """A venue says which game is played, and on what machine the players that are listings run."""

    game: Game
    rom: str | PathLike[str] | None = None
    cpu: str | None = None
    listings: Mapping[str, "Listing"] = {}  # those already read, by name, since a pipe can be read only once


class PlayerKind(NamedTuple):
    summary: str
    prepare: Callable[[Venue, str], Builder]  # takes the text after the name's colon
    only: Game | None = None
    example: str = ""  # of that text, for a kind that needs it


def make_player(name: str, game: str | Game = "undercut", seed: int | None = None) -> Player:
    """Make a fresh player, by any name that `undercut arena` takes. The same seed gives the same play.

    >>> player = make_player("cycle:5,3")
    >>> move = player.choose()
    >>> player.observe(move, 4)
    >>> move, player.choose()
    (5, 3)
    """
    build = find_player(name, Venue(find_game(game) if isinstance(game, str) else game))
    return build(Random().getrandbits(64) if seed is None else seed)


def find_player(name: str, venue: Venue) -> Builder:
    """Find how to build the named player. Raise InputError if there is none, or it plays another game."""
    word, _, argument = name.partition(":")
    if kind := KINDS.get(word.lower()):
        _check_game(word, kind.only, venue.game)
        if kind.example and not argument:
            raise InputError(f"write the player {word} as {word}:{kind.example}")
        if argument and not kind.example:
            raise InputError(f"the player {word} takes nothing after its name, so not {name!r}")
        return kind.prepare(venue, argument)
    if own := own_class(name):
        from pyundercut.players.custom import Offer, load_class

        factory = load_class(*own)
        return lambda seed: factory(Offer(venue.game, Random(seed), _apple_seed(seed)))
    if name in venue.listings or is_listing(name):
        from emu.listing import read_listing

        _check_game("a listing", UNDERCUT, venue.game)
        return _in_a_machine(venue.listings.get(name) or read_listing(Path(name)), venue)
    known = ", ".join(word for word, kind in KINDS.items() if plays(kind, venue.game))
    raise InputError(f"there is no player or file {name!r}. The players of {venue.game.name} are {known}")


def own_class(name: str) -> tuple[str, str] | None:
    """Split the name of a user's class into its file or module, and the class, which may be ""."""
    own = re.fullmatch(r"(?s)(.+\.py)(?::(\w*))?", name) or re.fullmatch(r"([\w.]+):(\w+)", name)
    return (own[1], own[2] or "") if own and name.partition(":")[0].lower() not in KINDS else None


def is_listing(name: str) -> bool:
    """Tell whether a player's name stands for a file of BASIC."""
    return name.lower() not in KINDS and not own_class(name) and Path(name).exists()


def player_files(*names: str | None) -> Iterator[Path]:
    """Yield the files that these players are read from, so that no output lands on one.

    A user's class is loaded, to learn what it imports. That is done only if the files are asked for.
    """
    for name in filter(None, names):
        if is_listing(name):
            yield Path(name)
        elif own := own_class(name):
            from pyundercut.players.custom import load_class

            load_class(*own)
            files = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
            yield from (Path(file) for file in files if isinstance(file, str))


def plays(kind: PlayerKind, game: Game) -> bool:
    return kind.only is None or kind.only.name == game.name


def _check_game(who: str, only: Game | None, game: Game) -> None:
    if only and only.name != game.name:
        raise InputError(f"{who} plays only the game {only.name}, not {game.name}")


def _apple_seed(seed: int) -> int:
    """Bring a seed into Applesoft's range. One inside it is kept, so that `replay` shows the same game."""
    from emu.machine import LARGEST_SEED

    return seed % (LARGEST_SEED + 1)


def _port(variant: bool) -> Builder:
    from pyundercut.original import Original, Variant

    return lambda seed: (Variant if variant else Original)(_apple_seed(seed))


def _in_a_machine(listing: "Listing", venue: Venue) -> Builder:
    from pyundercut.prices.listing import ListingPlayer

    return lambda seed: ListingPlayer(listing, _apple_seed(seed), venue.rom, venue.cpu)


def _prices_listing(venue: Venue, variant: bool) -> Builder:
    from pyundercut.prices.listing import prices_listing

    return _in_a_machine(prices_listing(variant, intro=False), venue)


def _champion(venue: Venue, _: str) -> Builder:
    from pyundercut.players.champion import Champion

    return lambda seed: Champion(venue.game, Random(seed))


def _mix(venue: Venue, text: str) -> Builder:
    from pyundercut.solve import read_mix

    mix = read_mix(venue.game, text)
    return lambda seed: Blind(draws(mix, Random(seed)))


def _constant(venue: Venue, text: str) -> Builder:
    move = venue.game.read_move(text)
    return lambda _: Blind(cycle([move]))


def _cycle(venue: Venue, text: str) -> Builder:
    game = venue.game
    run_together = (
        "," not in text and len(game.moves) <= 10 and text.lower() not in map(str.lower, game.labels)
    )
    moves = [game.read_move(word.strip()) for word in (text if run_together else text.split(","))]
    return lambda _: Blind(cycle(moves))


def _follower(strategy: int) -> PlayerKind:
    change = ("repeats", "plays what beats", "plays what loses to")[strategy % 3]
    whose = "the opponent's" if strategy % 2 else "its own"
    summary = f"Yi's strategy S{strategy}: {change} {whose} last hand"
    return PlayerKind(summary, lambda *_: lambda seed: Follower(strategy, Random(seed)), RPS)


KINDS = {
    "champion": PlayerKind("learns any opponent from the moves alone", _champion),
    "random": PlayerKind("picks at random, every move equally often", lambda venue, _: _mix(venue, "random")),
    "equilibrium": PlayerKind(
        "picks at random, with the chances that nobody can beat", lambda venue, _: _mix(venue, "equilibrium")
    ),
    "mix": PlayerKind("picks at random, with a weight for each move", _mix, example="WEIGHT,WEIGHT,..."),
    "constant": PlayerKind("always plays the same move", _constant, example="MOVE"),
    "cycle": PlayerKind("plays the same moves over and over", _cycle, example="MOVE,MOVE,..."),
    "original": PlayerKind(
        "the Prices' program, ported to Python", lambda *_: _port(variant=False), UNDERCUT
    ),
    "variant": PlayerKind(
        "their article's variant, ported to Python", lambda *_: _port(variant=True), UNDERCUT
    ),
    "original-listing": PlayerKind(
        "the Prices' BASIC, in an emulated Apple",
        lambda venue, _: _prices_listing(venue, variant=False),
        UNDERCUT,
    ),
    "variant-listing": PlayerKind(
        "the variant's BASIC, in an emulated Apple",
        lambda venue, _: _prices_listing(venue, variant=True),
        UNDERCUT,
    ),
    "bluffer": PlayerKind(
        "plays two to four 5s to tempt a 4, then a 3",
        lambda *_: lambda seed: Blind(bluffs(Random(seed))),
        UNDERCUT,
    ),
    "yi": PlayerKind(
        "Yi Shu-Xu's bot, which works out your strategy", lambda *_: lambda seed: Yi(Random(seed)), RPS
    ),
    **{f"s{strategy}": _follower(strategy) for strategy in STRATEGIES},
}


def players_help(game: Game | None = None) -> str:
    """List the players of one game or of all, a line each, for a command's help."""
    rows = [
        (
            f"{word}:{kind.example}".rstrip(":"),
            kind.summary + (f" ({kind.only.name})" if kind.only and not game else ""),
        )
        for word, kind in KINDS.items()
        if game is None or plays(kind, game)
    ]
    rows.append(("FILE.bas", "your edited copy of the Prices' listing, in an emulated Apple"))
    rows.append(("FILE.py[:CLASS]", "your own class, with choose() and observe(mine, theirs)"))
    return "players:\n" + "\n".join(f"  {name:<23}{summary}" for name, summary in rows)
