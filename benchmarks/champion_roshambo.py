"""Measures the champion against the RoShamBo bots, with Greenberg as the yardstick."""

import ctypes
import os
from collections.abc import Callable
from importlib.util import find_spec
from random import Random
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

from benchmarks.champion_trials import Mean, Plan, Section, play_all
from emu.errors import InputError
from pyundercut import make_player
from pyundercut.games import RPS, Move
from pyundercut.tables import aligned

GAMES = 20
MEAN_TARGET = 320
WORST_LOSS = 10  # beyond two standard errors
SLOWEST = 20  # times as long as Greenberg

Stepper = Callable[[Any], Move]  # open-spiel's idea of a player: from the state of the game to a move


class Outcome(NamedTuple):
    margin: float
    seconds: float  # of processor time for the whole game
    own_seconds: float  # without the opponent and the referee


class Outcomes(NamedTuple):
    champion: Outcome
    greenberg: Outcome


def population(plan: Plan) -> Section:
    if not find_spec("pyspiel"):
        raise InputError("the RoShamBo bots need the open-spiel package: pip install -e '.[bench]'")
    if os.name != "posix":
        raise InputError("the RoShamBo bots can be seeded only on Linux and macOS")
    import pyspiel

    played = play_all(_play_both, pyspiel.roshambo_bot_names(), plan, GAMES)
    ours = {bot: Mean.of([game.champion.margin for game in games]) for bot, games in played.items()}
    theirs = {bot: Mean.of([game.greenberg.margin for game in games]) for bot, games in played.items()}
    overall = Mean.over(list(ours.values()))
    every_game = [game for games in played.values() for game in games]
    our_pass, our_own = _seconds_for_pass([game.champion for game in every_game], len(played))
    their_pass, their_own = _seconds_for_pass([game.greenberg for game in every_game], len(played))
    rows = [
        ["bot", "champion", "greenberg"],
        *(
            [bot, str(ours[bot]), str(theirs[bot])]
            for bot in sorted(ours, key=ours.__getitem__, reverse=True)
        ),
        [f"all {len(played)}", str(overall), str(Mean.over(list(theirs.values())))],
        ["seconds a pass", f"{our_pass:.2f}", f"{their_pass:.2f}"],
        ["  its own moves alone", f"{our_own:.2f}", f"{their_own:.2f}"],
    ]
    beaten = any(mean.value + 2 * mean.error < -WORST_LOSS for mean in ours.values())
    ratio = our_pass / their_pass
    targets = {
        f"a mean of at least +{MEAN_TARGET}": overall.value >= MEAN_TARGET,
        f"no bot wins by more than {WORST_LOSS} beyond two standard errors": not beaten,
        f"a pass at most {SLOWEST} times as long as Greenberg's ({ratio:.1f})": ratio <= SLOWEST,
    }
    return Section(aligned(rows), targets)


def _seconds_for_pass(games: list[Outcome], bots: int) -> tuple[float, float]:
    return bots * fmean(game.seconds for game in games), bots * fmean(game.own_seconds for game in games)


def _play_both(trial: tuple[str, Random]) -> Outcomes:
    """Play the two games back to back, so that the machine's load falls on both alike."""
    import pyspiel

    bot, dealer = trial
    ours, theirs = dealer.getrandbits(64), dealer.getrandbits(31)
    return Outcomes(
        _play(lambda: _champion(ours), bot, theirs),
        _play(lambda: pyspiel.make_roshambo_bot(0, "greenberg").step, bot, theirs),
    )


def _champion(seed: int) -> Stepper:
    player = make_player("champion", RPS, seed)

    def step(state: Any) -> Move:
        if latest := state.history()[-2:]:
            player.observe(*latest)
        return player.choose()

    return step


def _play(build: Callable[[], Stepper], bot: str, seed: int) -> Outcome:
    import pyspiel

    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={RPS.rounds})")
    ctypes.CDLL(None).srandom(seed)  # the bots draw on the C library's generator
    began = process_time()
    step = build()
    own_seconds = process_time() - began
    opponent, state = pyspiel.make_roshambo_bot(1, bot), game.new_initial_state()
    while not state.is_terminal():
        before = process_time()
        move = step(state)
        own_seconds += process_time() - before
        state.apply_actions([move, opponent.step(state)])
    return Outcome(state.returns()[0], process_time() - began, own_seconds)
