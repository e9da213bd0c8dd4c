"""Hold, release and answer, and what the player is told of them."""

from math import nextafter

import pytest

from pyundercut.duel.astronomers import CHANDRASEKHAR, EDDINGTON, GUTH, HAWKING, SUNYAEV, Outcome
from pyundercut.duel.commentary import headline, tally, threat, verdict
from pyundercut.duel.fight import Fight, Phase
from pyundercut.duel.sitting import Sitting
from tests.pyundercut.duel.scripted import play

ROCK, PAPER, SCISSORS = range(3)


class Rocks:
    def __init__(self):
        self.choices, self.seen = 0, []

    def choose(self):
        self.choices += 1
        return ROCK

    def observe(self, mine, theirs):
        self.seen.append((mine, theirs))


def revealed(bot=None, **options):
    """A fight whose first hand was shown at time 0."""
    fight = Fight(SUNYAEV, bot or Rocks(), **options)
    fight.hold()
    fight.release(0)
    return fight


def fought(astronomer, script):
    sitting = Sitting(seed=1)
    sitting.start(astronomer)
    play(sitting, script)
    return sitting.fight


def test_his_hand_is_fixed_before_the_hold_and_hidden_until_the_release():
    fight = Fight(SUNYAEV, bot := Rocks())
    assert (bot.choices, fight.shown_hand) == (1, None)
    fight.hold()
    assert fight.shown_hand is None
    fight.release(0)
    assert (bot.choices, fight.shown_hand) == (1, ROCK)


@pytest.mark.parametrize(("options", "limit"), [({}, 0.4), ({"limit": 2}, 2)])
def test_exactly_the_limit_is_in_time_and_no_more(options, limit):
    for time, outcome in ((limit, Outcome.WIN), (nextafter(limit, 9), Outcome.LOSS)):
        fight = revealed(**options)
        fight.answer(PAPER, time)
        assert [played.outcome for played in fight.rounds] == [outcome]


def test_an_early_hand_is_ignored_and_the_first_after_the_reveal_is_final():
    fight = Fight(SUNYAEV, bot := Rocks())
    fight.answer(ROCK, 0)
    fight.hold()
    fight.answer(ROCK, 1)
    fight.release(2)
    fight.answer(SCISSORS, 2.1)
    fight.answer(PAPER, 2.2)
    assert [played.hand for played in fight.rounds] == [SCISSORS]
    assert bot.seen == [(ROCK, SCISSORS)]


def test_no_answer_loses_the_round_and_teaches_the_bot_nothing():
    fight = revealed(bot := Rocks())
    fight.tick(0.5)
    assert (fight.phase, fight.health.player, bot.seen) == (Phase.READY, 900, [])


def test_a_cancelled_hold_shows_nothing():
    fight = Fight(SUNYAEV, Rocks())
    fight.hold()
    fight.cancel_hold()
    fight.release(0)
    assert (fight.phase, fight.shown_hand) == (Phase.READY, None)


def test_a_fight_that_is_over_takes_no_more_rounds():
    fight = fought(GUTH, "wdlsll")
    fight.hold()
    assert fight.phase is Phase.OVER
    assert verdict(fight) == "Guth beat you in 6 rounds"
    assert tally(fight) == "1 won, 1 drawn, 4 lost (1 too slow)"


@pytest.mark.parametrize(
    ("hand", "time", "words"),
    [
        (PAPER, 0.2, "Your paper wraps his rock"),
        (SCISSORS, 0.2, "His rock blunts your scissors"),
        (ROCK, 0.2, "A draw"),
        (PAPER, 0.52, "Too slow: 0.52 s"),
        (PAPER, 5, "Not yet"),
    ],
)
def test_the_headline_tells_how_the_round_went(hand, time, words):
    fight = revealed()
    fight.answer(hand, time)
    assert headline(fight, time).words == words


def test_one_who_answers_just_before_letting_go_is_told_so_and_not_called_slow():
    fight = Fight(SUNYAEV, Rocks())
    fight.hold()
    fight.answer(PAPER, 0.98)
    fight.release(1)
    fight.tick(2)
    assert headline(fight, 2).words == "Too early: let go first"


@pytest.mark.parametrize(
    ("astronomer", "script", "words"),
    [
        (SUNYAEV, "w", ""),
        (EDDINGTON, "w" * 6, "Your health cannot be over 800"),
        (CHANDRASEKHAR, "ww", "He explodes if he falls below 715"),
        (CHANDRASEKHAR, "www", "He cannot explode again"),
        (GUTH, "ll", "A loss now costs 400"),
        (HAWKING, "", "You are evaporating at 4 a round"),
    ],
)
def test_the_player_is_warned_of_what_the_rule_will_do(astronomer, script, words):
    assert threat(fought(astronomer, script)).words == words
