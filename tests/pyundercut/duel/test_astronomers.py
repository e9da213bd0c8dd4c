import pytest

from pyundercut.duel.astronomers import (
    ASTRONOMERS,
    CHANDRASEKHAR,
    EDDINGTON,
    GUTH,
    HAWKING,
    SUNYAEV,
    Health,
    Outcome,
    chance_of_random_play,
)

OUTCOMES = {"w": Outcome.WIN, "d": Outcome.DRAW, "l": Outcome.LOSS}


def healths(astronomer, script, start=(1000, 1000)):
    """The player's and the astronomer's health after each round."""
    health, seen = Health(*start), []
    for letter in script:
        _, health = astronomer.settle(health, OUTCOMES[letter])
        seen.append((health.player, health.rival))
    return seen


def test_random_play_has_its_known_chance_against_each():
    chances = [round(chance_of_random_play(astronomer), 4) for astronomer in ASTRONOMERS]
    assert chances == [0.5, 0.4045, 0.3325, 0.2938, 0.1327]


def test_the_loser_drops_100_and_a_draw_costs_nothing():
    assert healths(SUNYAEV, "wdll") == [(1000, 900), (1000, 900), (900, 900), (800, 900)]


def test_eddington_cuts_the_player_to_twice_his_health_but_can_be_beaten():
    assert healths(EDDINGTON, "w" * 10)[4:] == [
        (1000, 500),
        (800, 400),
        (600, 300),
        (400, 200),
        (200, 100),
        (200, 0),
    ]


def test_chandrasekhar_explodes_only_strictly_above_his_limit_and_only_once():
    seen = healths(CHANDRASEKHAR, "w" * 9, start=(700, 600))
    assert seen == [(700, rival) for rival in (500, 700, 600, 500, 400, 300, 200, 100, 0)]


def test_chandrasekhar_cannot_rise_once_beaten():
    assert healths(CHANDRASEKHAR, "w", start=(100, 100)) == [(100, 0)]


def test_guths_losses_double_until_a_win_or_a_draw():
    assert [player for player, _ in healths(GUTH, "llll")] == [900, 700, 300, -500]
    assert [player for player, _ in healths(GUTH, "lldlwl")] == [900, 700, 700, 600, 600, 500]


@pytest.mark.parametrize(("letter", "left"), [("d", 996), ("w", 996), ("l", 895)])
def test_hawkings_drop_follows_the_blow_and_is_rounded_up(letter, left):
    assert healths(HAWKING, letter)[0][0] == left


def test_evaporation_alone_is_fatal_in_80_rounds():
    assert [player > 0 for player, _ in healths(HAWKING, "d" * 80)] == [True] * 79 + [False]
