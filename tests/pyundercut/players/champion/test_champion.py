from random import Random

import numpy as np
import pytest

from pyundercut import make_player
from pyundercut.games import RPS, RPSLS, UNDERCUT, shapes
from pyundercut.players.champion.precedents import SPAN


def play(opponent, game, rounds=200, seed=1):
    """The champion's and the opponent's move in each round."""
    champion = make_player("champion", game, seed)
    other = make_player(opponent, game, seed + 1000) if isinstance(opponent, str) else opponent
    moves = []
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        for _ in range(rounds):
            mine, theirs = champion.choose(), other.choose()
            champion.observe(mine, theirs)
            other.observe(theirs, mine)
            moves.append((mine, theirs))
    return moves


def margin(game, moves):
    return sum(game.margin(*pair) for pair in moves)


class Switcher:
    """One player up to a round, and another after it."""

    def __init__(self, first, second, rounds):
        self.players, self.rounds = (first, second), rounds

    def choose(self):
        return self.players[self.rounds <= 0].choose()

    def observe(self, mine, theirs):
        self.rounds -= 1
        for player in self.players:
            player.observe(mine, theirs)


@pytest.mark.parametrize("game", [UNDERCUT, RPS], ids=lambda game: game.name)
def test_the_seed_decides_the_play(game):
    first, again = ([tuple(play("cycle:1,2,2", game, 20, seed)) for seed in range(8)] for _ in range(2))
    assert first == again
    assert len(set(first)) > 1


@pytest.mark.parametrize("game", [UNDERCUT, RPS, RPSLS, shapes(7), shapes(101)], ids=lambda game: game.name)
def test_every_move_is_a_legal_plain_int(game):
    for mine, _ in play("random", game, 30):
        assert type(mine) is int and mine in game.moves


@pytest.mark.parametrize(
    ("game", "opponent", "best"),
    [
        (UNDERCUT, "constant:1", 4),
        (UNDERCUT, "constant:4", 7),
        (UNDERCUT, "cycle:5,3,3,2", (9 + 5 + 5 + 3) / 4),
        (RPS, "constant:R", 1),
        (RPS, "cycle:RRSP", 1),
        *((RPS, f"s{strategy}", 1) for strategy in range(6)),
        (RPSLS, "cycle:0,3,3,1,4", 1),
        (shapes(9), "cycle:8,1,4", 1),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_fixed_habit_soon_meets_the_best_reply_every_round(game, opponent, best):
    assert margin(game, play(opponent, game, 80)[40:]) == 40 * best


@pytest.mark.parametrize(
    ("game", "opponent", "least"),
    [(UNDERCUT, "original", 800), (UNDERCUT, "variant", 800), (UNDERCUT, "bluffer", 800), (RPS, "yi", 80)],
    ids=lambda value: getattr(value, "name", value),
)
def test_it_beats_the_articles_players_heavily(game, opponent, least):
    assert np.mean([margin(game, play(opponent, game, seed=seed)) for seed in range(3)]) > least


def test_it_follows_an_opponent_that_changes_its_ways():
    opponent = Switcher(make_player("s1", RPS, 1), make_player("s2", RPS, 1), rounds=150)
    assert margin(RPS, play(opponent, RPS, 200)[170:]) >= 28


def test_it_opens_with_the_equilibrium():
    openings = [make_player("champion", UNDERCUT, seed).choose() for seed in range(400)]
    shares = np.bincount(openings)[1:] / 400
    assert shares == pytest.approx(np.array([10, 26, 13, 16, 1]) / 66, abs=0.07)


def test_it_plays_on_beyond_the_span_of_its_memory():
    assert margin(RPS, play("cycle:RPPSR", RPS, SPAN + 100)[SPAN:]) == 100


def test_it_learns_from_moves_that_it_did_not_choose():
    champion, rng = make_player("champion", RPS, 1), Random(1)
    for _ in range(30):
        champion.observe(rng.choice(RPS.moves), 2)
    assert champion.choose() == 0
