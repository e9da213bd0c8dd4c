"""What the player is told, in the window and in the terminal alike."""

from collections import Counter
from typing import NamedTuple

from pyundercut.duel.astronomers import (
    CHANDRASEKHAR,
    EDDINGTON,
    GUTH,
    HAWKING,
    Astronomer,
    Outcome,
    chance_of_random_play,
)
from pyundercut.duel.fight import Fight, Phase, Round
from pyundercut.duel.sitting import Sitting
from pyundercut.games import RPS

INTRODUCTION = "Yi Shu-Xu's rock-paper-scissors. All five read your habits; four also bend the rules."

VERBS = ("blunts", "wraps", "cut")  # what rock, paper and scissors do to the hand that they beat
SCOLDING_SECONDS = 1.5
NEARLY_SECONDS = 1.0  # a hand chosen this soon after a round was meant for it


class Headline(NamedTuple):
    words: str
    mood: Outcome | None = None  # whose colour it takes


def headline(fight: Fight, now: float) -> Headline:
    if fight.phase is Phase.ANSWERING:
        return Headline("Now!", Outcome.WIN)
    mistimed = fight.mistimed
    scolding = mistimed is not None and now < mistimed + SCOLDING_SECONDS
    if fight.phase is Phase.HOLDING:
        return (
            Headline("Too early: let go first", Outcome.LOSS) if scolding else Headline("Make up your mind")
        )
    if not fight.rounds:
        return Headline("Not yet" if scolding else "He has chosen")
    last = fight.rounds[-1]
    if mistimed is None or mistimed < last.ended + NEARLY_SECONDS:
        return Headline(_account(last, mistimed), last.outcome)
    return Headline("Not yet") if scolding else Headline(_account(last, None), last.outcome)


def _account(played: Round, mistimed: float | None) -> str:
    if played.hand is None:
        if mistimed is None:
            return "Too slow"
        if mistimed <= played.revealed:
            return "Too early: let go first"
        return f"Too slow: {mistimed - played.revealed:.2f} s"
    mine, his = RPS.label(played.hand), RPS.label(played.rival_hand)
    if played.outcome is Outcome.WIN:
        return f"Your {mine} {VERBS[played.hand]} his {his}"
    if played.outcome is Outcome.LOSS:
        return f"His {his} {VERBS[played.rival_hand]} your {mine}"
    return "A draw"


class Threat(NamedTuple):
    """What an astronomer's rule is about to do, and at what level of which side's health."""

    words: str = ""
    player: int | None = None
    rival: int | None = None


def threat(fight: Fight) -> Threat:
    astronomer, health = fight.astronomer, fight.health
    if health.decided:
        return Threat()
    if astronomer is EDDINGTON:
        return Threat(f"Your health cannot be over {health.eddington_limit}", player=health.eddington_limit)
    if astronomer is CHANDRASEKHAR:
        if health.exploded:
            return Threat("He cannot explode again")
        critical = health.chandrasekhar_limit
        return Threat(f"He explodes if he falls below {critical}", rival=critical)
    if astronomer is GUTH:
        cost = astronomer.cost_of_a_loss(health)
        return Threat(f"A loss now costs {cost}", player=health.player - cost)
    if astronomer is HAWKING:
        left = astronomer.effect(health).player
        return Threat(f"You are evaporating at {health.player - left} a round", player=left)
    return Threat()


def standing(sitting: Sitting, astronomer: Astronomer) -> str:
    """Say how the player stands against an astronomer, for the menu."""
    if sitting.has_beaten(astronomer):
        return "You have beaten him"
    return f"Random play wins {chance_of_random_play(astronomer):.0%}"


def verdict(fight: Fight) -> str:
    """Say who won a fight that is over."""
    name = fight.astronomer.name
    return (f"You beat {name}" if fight.won else f"{name} beat you") + f" in {len(fight.rounds)} rounds"


def tally(fight: Fight) -> str:
    counts = Counter(played.outcome for played in fight.rounds)
    missed = sum(played.hand is None for played in fight.rounds)
    words = f"{counts[Outcome.WIN]} won, {counts[Outcome.DRAW]} drawn, {counts[Outcome.LOSS]} lost"
    return f"{words} ({missed} too slow)" if missed else words
