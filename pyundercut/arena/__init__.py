"""Plays seeded matches, and round robins of them."""

import random
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from itertools import accumulate, combinations
from typing import NamedTuple

from emu import InputError
from emu.host import printable
from emu.host.parallel import ordered_map
from pyundercut.arena.results import Results, Tally
from pyundercut.games import Game, Move, legal_move
from pyundercut.players import Builder, Venue, find_player
from pyundercut.players.custom import CRASHES, describe_crash

LARGEST_BATCH = 25
FEWEST_BATCHES = 16  # for a pair, so that even a short contest keeps every core busy


class PlayerError(InputError):
    """A player crashed, or chose what is not a move."""


class Entrant(NamedTuple):
    name: str
    build: Builder


def play_match(game: Game, entrants: Sequence[Entrant], seeds: Sequence[int]) -> list[tuple[Move, Move]]:
    """Play one match between two fresh players, and return both sides' moves in each round."""
    rounds: list[tuple[Move, Move]] = []
    acting = 0  # the side to blame
    when = "before round 1"
    try:
        players = []
        for acting, entrant in enumerate(entrants):
            players.append(entrant.build(seeds[acting]))
        moves = [0, 0]
        for number in range(1, game.rounds + 1):
            when = f"in round {number}"
            for acting, player in enumerate(players):
                moves[acting] = legal_move(player.choose(), game)
            for acting, player in enumerate(players):
                player.observe(moves[acting], moves[1 - acting])
            rounds.append((moves[0], moves[1]))
    except CRASHES as error:
        culprit, opponent = entrants[acting].name, entrants[1 - acting].name
        raise PlayerError(f"{culprit} failed {when} against {opponent}: {describe_crash(error)}") from error
    return rounds


def round_robin(
    names: Sequence[str],
    venue: Venue,
    games: int,
    seed: int,
    jobs: int | None = None,
    on_progress: Callable[[int], None] = lambda games: None,
) -> Results:
    """Play so many games between each two of the named players. The result does not depend on `jobs`."""
    contest = in_batches(names, venue, games, seed, jobs)
    try:
        with closing(contest):
            while True:
                on_progress(next(contest))
    except StopIteration as end:
        results: Results = end.value
        return results


def in_batches(
    names: Sequence[str], venue: Venue, games: int, seed: int, jobs: int | None
) -> Generator[int, None, Results]:
    """Do as `round_robin` does, and yield how many games each batch had, so that the caller can stop."""
    for name in names:
        find_player(name, venue)  # a bad name should not wait for its turn
    size = max(1, min(games // FEWEST_BATCHES, LARGEST_BATCH))
    batches = (
        _Batch(
            venue, (names[first], names[second]), (first, second), seed, range(games)[start : start + size]
        )
        for start in range(0, games, size)
        for first, second in combinations(range(len(names)), 2)
    )
    tallies: dict[tuple[int, int], Tally] = {}
    for pair, tally in ordered_map(_play_batch, batches, jobs):
        tallies[pair] = tallies[pair].plus(tally) if pair in tallies else tally
        yield tally.games
    tallies |= {(second, first): tally.reversed() for (first, second), tally in tallies.items()}
    return Results(venue.game, _told_apart(names), games, seed, tallies)


class _Batch(NamedTuple):
    """A batch is some of one pair's games. It holds names, since a user's class may not survive pickling."""

    venue: Venue
    names: tuple[str, str]
    pair: tuple[int, int]
    seed: int
    numbers: range


def _play_batch(batch: _Batch) -> tuple[tuple[int, int], Tally]:
    game = batch.venue.game
    total = Tally.empty(game.rounds)
    with _sheltered():
        _seed_shared_generators(random.Random(f"{batch.seed} {batch.pair}"))  # a file may draw as it loads
        entrants = [Entrant(name, find_player(name, batch.venue)) for name in batch.names]
        for number in batch.numbers:
            # Seeds go by place and not by name, so a port and its listing are dealt the same ones.
            dealer = random.Random(f"{batch.seed} {batch.pair} {number}")
            seeds = [dealer.getrandbits(64) for _ in entrants]
            _seed_shared_generators(dealer)
            try:
                rounds = play_match(game, entrants, seeds)
            except PlayerError as error:
                raise PlayerError(f"game {number + 1}: {error}") from error.__cause__
            total = total.plus(Tally.of_game(list(accumulate(game.margin(*moves) for moves in rounds))))
    return batch.pair, total


def _seed_shared_generators(dealer: random.Random) -> None:
    """Seed `random` and `numpy.random`, for a user's class that has no generator of its own."""
    random.seed(dealer.getrandbits(64))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(dealer.getrandbits(32))


@contextmanager
def _sheltered() -> Iterator[None]:
    """Keep what players print out of the results, and give the caller its random numbers back."""
    numpy = sys.modules.get("numpy")
    state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        random.setstate(state)
        if numpy:
            numpy.random.set_state(numpy_state)


def _told_apart(names: Sequence[str]) -> list[str]:
    """Make the names safe to show, and add a number to each that is entered more than once."""
    names = list(map(printable, names))
    return [
        f"{name} #{names[:place].count(name) + 1}" if name in names[:place] else name
        for place, name in enumerate(names)
    ]
