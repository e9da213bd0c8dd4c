"""Makes a few scripts out of the many games that a search has played."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice
from math import inf

from emu.porting.explore.awkward import Awkwardness, nonsense, other_spellings
from emu.porting.explore.finder import Finder
from emu.porting.explore.turns import ABSURD, ODD, Answer, Goal, Turn
from emu.porting.script import Exploration, RunError, Script

_FEWEST_GAMES = 6  # with plain answers, of a listing that uses RND
_TURNS_PLAYED_ON, _TURNS_TO_END = 8, 16
_LONG_GAMES, _LONG_GAME = 4, 100  # for a proof, and the turns in each
_TRIES = 12  # for a plain answer that the listing takes
_TURN_SECONDS = 20
_SHARE_OF_A_GAME = 1 / 8  # of the work that is left for playing games out


def exploration(finder: Finder, games: list[Turn], work_for_errors: float) -> Exploration:
    """Make scripts of the games, and shorten the keys for each error, with at most so much more work."""
    program, failures = finder.program, finder.leads.errors
    errors = []
    for error in sorted(failures):
        shortest = _shortened(finder, failures[error], finder.player.work + work_for_errors / len(failures))
        errors.append(RunError(*error, _script(shortest)))
    goals = {goal for game in games for goal in _goals(game)}
    reached = {address for source, address in goals if isinstance(source, int)}
    decisions = [site for site in program.values() if site.is_decision and site.address in reached]
    one_sided = {site.address for site in decisions for to in site.exits if (site.address, to) not in goals}
    lines = program.code_lines, program.lines_at(reached), program.lines_at(one_sided)
    return Exploration(*lines, scripts_of(games), errors)


def scripts_of(games: list[Turn]) -> list[Script]:
    """Make a script of each game that no other goes on from, the plainest first."""
    passed = {turn for game in games for turn in islice(game.history(), 1, None) if turn.grade == game.grade}
    scripts = dict.fromkeys(_script(game) for game in games if game not in passed)
    return sorted(scripts, key=lambda script: (script.absurd, script.is_odd, len(script.keys)))


def cover(finder: Finder, limit: float) -> list[Turn]:
    """Choose few games that meet every goal: plain ones first, then odd ones, then those that fail."""
    player, best = finder.player, finder.leads.best
    chosen, met = [], set[Goal]()
    for grade in sorted({turn.grade for turn in best.values()}):
        wanted = {goal: turn for goal, turn in best.items() if turn.grade == grade and goal not in met}
        offers = {turn: _goals(turn) & wanted.keys() for turn in dict.fromkeys(wanted.values())}
        while offers := {turn: left for turn, goals in offers.items() if (left := goals - met)}:
            turn = max(offers, key=lambda each: len(offers[each]))
            chosen.append(_played_out(finder, turn, player.work + _SHARE_OF_A_GAME * (limit - player.work)))
            met |= _goals(chosen[-1])
    # A bug that shows for most seeds would hide the rest, unless some game gets past it.
    lacking = _FEWEST_GAMES * finder.uses_rnd - sum(not any(turn.grade) for turn in chosen)
    # And what a program learns or adds up may go wrong only in a long game, with all sorts of answers.
    for count in range(max(lacking, _LONG_GAMES * finder.may_choose)):
        if player.work < limit and not any((turn := player.begin(next(finder.seeds))).grade):
            turns = _LONG_GAME if finder.may_choose and count < _LONG_GAMES else _TURNS_PLAYED_ON
            game = _played_out(finder, turn, player.work + (limit - player.work) / _LONG_GAMES, turns)
            chosen += [game] * (count < lacking or len(game.answers()) > _TURNS_PLAYED_ON + _TURNS_TO_END)
    awkward = (Awkwardness(finder, chosen, each) for each in (other_spellings, nonsense))
    return chosen + [game for each in awkward for game in _awkward_games(finder, each)]


def _awkward_games(finder: Finder, awkwardness: Awkwardness) -> Iterator[Turn]:
    """Put as many awkward answers in each game as it will take, and play on so that their effects show."""
    for turn in awkwardness.starts():
        plain = 0
        while turn.question and plain < _TURNS_PLAYED_ON:
            answer = awkwardness.next_answer(turn)
            turn = (
                finder.player.play(turn, answer, _TURN_SECONDS) if answer else plain_turn(finder, turn, False)
            )
            plain = 0 if answer else plain + 1
        turn.keep()
        yield turn


def _played_out(finder: Finder, turn: Turn, limit: float, turns: int = _TURNS_PLAYED_ON) -> Turn:
    """Play on, and then try to end the game, so that what has been worked out may get printed."""
    for number in range(turns + _TURNS_TO_END):
        if not turn.question or finder.player.work > limit:
            break
        following = plain_turn(finder, turn, may_end=number >= turns)
        if following.grade[:2] > turn.grade[:2] or following.was_refused:
            break
        turn = following
    turn.keep()
    return turn


def plain_turn(finder: Finder, turn: Turn, may_end: bool) -> Turn:
    tries = []
    for _ in range(_TRIES):
        tries.append(finder.player.play(turn, finder.fresh_answer(turn, ODD), _TURN_SECONDS))
        if tries[-1].oddness == turn.oddness and (may_end or tries[-1].question):
            break
    return min(tries[::-1], key=lambda each: (each.grade, each.oddness))


def _shortened(finder: Finder, turn: Turn, limit: float) -> Turn:
    """Leave out the answers that an error does not need, and cut down the others."""
    for answers in _shorter(turn.answers()):
        if finder.player.work > limit:
            break
        shorter = finder.player.begin(turn.seed)
        for answer in answers:
            shorter = finder.player.play(shorter, answer, inf) if shorter.question else shorter
        if shorter.error == turn.error:
            return _shortened(finder, shorter, limit)
    return turn


def _shorter(answers: list[Answer]) -> Iterator[list[Answer]]:
    size = len(answers) // 2
    while size:
        for start in range(0, len(answers) - size, size):
            yield answers[:start] + answers[start + size :]
        size //= 2
    for index, answer in enumerate(answers):
        if len(keys := re.sub(r"[^,\n]+", "1", answer.keys)) < len(answer.keys):
            yield [*answers[:index], Answer(keys), *answers[index + 1 :]]


def _goals(turn: Turn) -> set[Goal]:
    return {goal for each in turn.history() for goal in each.goals}


def _script(turn: Turn) -> Script:
    answers = turn.answers()
    starts = list(accumulate((len(answer.keys) for answer in answers), initial=0))

    def first(oddness: int) -> int | None:
        return next((at for at, each in zip(starts, answers, strict=False) if each.oddness >= oddness), None)

    keys = "".join(answer.keys for answer in answers)
    return Script(
        keys, turn.seed, first(ODD), first(ABSURD), turn.stop.value, tuple(sorted(turn.chosen.items()))
    )
