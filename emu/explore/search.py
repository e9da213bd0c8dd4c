"""Searches for the scripts that exercise a listing.

It plays on from turns that did something new, or that brought a comparison closer to going another way.
Effort is counted in work done, and every choice comes from one seeded generator, so the result never depends
on the computer.
"""

import re
from collections.abc import Hashable, Iterator
from itertools import accumulate, count
from math import ceil, copysign, inf
from random import Random

from emu.explore.answers import Answerer
from emu.explore.leads import Leads
from emu.explore.probes import Probe, Reading
from emu.explore.scripts import Exploration, RunError, Script
from emu.explore.sites import Sites
from emu.explore.subject import Subject
from emu.explore.turns import ABSURD, ODD, Answer, Player, Question, Turn
from emu.host.progress import Progress

DEFAULT_EFFORT = 10

_WORK_PER_EFFORT = 140_000
_SLOWNESS_OF_A_ROM = 10
_PLAIN_SHARE = 0.5  # of the search comes before any absurd answer is tried
_TIDYING_SHARE = 0.15  # more goes to playing the scripts out
_SHORTENING_SHARE = 0.05  # and to shortening the keys of the errors
_LENGTHS = (1, 2, 4, 8, 20, 60)  # of a game's continuation, in turns
_TURN_SECONDS = (20, 20, 20, 60, 60, 600)  # of the Apple's time; an answer may start a loop that never ends
_PATIENCE = 40_000  # work with no gain that is always worth trying
_MOST_PATIENT_AT = 20  # statements that are in sight but not reached
_RETRIES = 12
_SLOPES_FOLLOWED = 4
_FEWEST_GAMES = 6  # with plain answers, of a listing that uses RND
_TURNS_PLAYED_OUT = 8


def explore(subject: Subject, effort: int = DEFAULT_EFFORT) -> Exploration:
    return _Search(subject, effort * _WORK_PER_EFFORT // (_SLOWNESS_OF_A_ROM if subject.rom else 1)).run()


class _Search:
    def __init__(self, subject: Subject, budget: int) -> None:
        self._budget = budget
        self._random = Random(0)
        self._sites = Sites(subject.listing)
        self._player = Player(subject, self._sites)
        self._leads = Leads(self._sites, self._random)
        self._answerers: dict[Question, Answerer] = {}
        self._is_random = any(site.calls("RND") for site in self._sites.values())
        self._seeds = count(1)
        self._may_be_absurd = False
        self._limit: float = ODD  # of the oddness of fresh answers, in the game that is being played
        self._last_gain = 0  # the work done when the last goal was found

    def run(self) -> Exploration:
        player, leads = self._player, self._leads
        first = self._noted(player.begin(next(self._seeds)))
        with Progress("thousand steps", self._budget // 1000) as progress:
            for self._may_be_absurd, share in ((False, _PLAIN_SHARE), (True, 1)):
                self._last_gain = player.work
                while (first.question or self._is_random) and self._goes_on(share):
                    work = player.work
                    lead, chance = leads.choose(), self._random.random()
                    if self._is_random and (not first.question or chance < 0.2):
                        self._play_on(self._noted(player.begin(next(self._seeds))), _habits(lead.turn))
                    elif chance > 0.65 and lead.reading and lead.turn.before:
                        self._home_in(lead.turn, lead.reading)
                    else:
                        self._follow(lead.turn)
                    lead.work += player.work - work
                    player.work += 20
                    progress.advance(player.work // 1000 - work // 1000)
        return self._result(self._cover())

    def _goes_on(self, share: float) -> bool:
        """Give up when nothing has been gained for a while, and the sooner the less is left to reach."""
        work, budget, ground = self._player.work, self._budget, self._leads.ground_in_sight
        if ground:
            patience = budget * min(ground + 2, _MOST_PATIENT_AT) / _MOST_PATIENT_AT / 2 + _PATIENCE
        else:
            patience = min(budget / 8, _PATIENCE) + self._last_gain / 4
        return work < share * budget and work - self._last_gain < patience

    def _follow(self, turn: Turn) -> None:
        """Play on from a turn, or from one before it."""
        history = list(turn.history())
        back = self._random.choice((0, 0, 1, 1, 1, 2, 3, self._random.randrange(len(history))))
        back = min(max(back, turn.question is None), len(history) - 1)
        self._play_on(history[back], _habits(turn), at_least=back)

    def _home_in(self, turn: Turn, reading: Reading) -> None:
        """Vary one number in a game, and follow the slope of a later comparison to where its sides meet."""
        random, history = self._random, list(turn.history())
        back = random.randrange(min(len(history) - 1, random.choice((2, 6, len(history)))))
        start, answers = history[back + 1], [each.answer for each in history[back::-1]]
        answerer = self._answerer(start.question) if start.question else None
        if not answerer or isinstance(reading.left, str) or not (numbers := answerer.numbers_in(answers[0])):
            return self._follow(turn)
        index = random.randrange(len(numbers))
        known, gap = numbers[index], reading.left - reading.right
        numbers[index] += random.choice((1, -1)) * random.choice((1, 1 + known // 2)) + random.choice(
            (0, 0, 30)
        )
        for _ in range(_SLOPES_FOLLOWED):
            answers[0] = answerer.of_numbers(start, numbers)
            if answers[0].oddness >= ABSURD and not self._may_be_absurd:
                break
            new_gap = self._gap_after(start, answers, reading.probe)
            if new_gap is None:  # it went too far
                numbers[index] = (numbers[index] + known) // 2
            elif new_gap == gap or numbers[index] == known or not new_gap:
                break
            else:
                step = new_gap * (numbers[index] - known) / (gap - new_gap)
                known, gap = numbers[index], new_gap
                numbers[index] += copysign(ceil(abs(step)) + (random.random() < 0.3), step)
        return None

    def _gap_after(self, turn: Turn, answers: list[Answer], probe: Probe) -> float | None:
        """Play some answers, and return the least gap between a comparison's sides in the last turn."""
        for answer in answers:
            if not turn.question:
                return None
            turn = self._noted(self._player.play(turn, answer, _TURN_SECONDS[-2]))
        gaps = (each.left - each.right for each in self._player.trace.readings if each.probe is probe)
        return min(gaps, key=abs, default=None)

    def _play_on(self, turn: Turn, habits: dict[Question | None, Answer], at_least: int = 0) -> None:
        """Play some turns, giving a question the same answer as last time more often in some games."""
        random = self._random
        left, loyalty = at_least + random.choice(_LENGTHS), random.choice((0, 0.5, 0.8, 0.95))
        habit = habits.get(turn.question) if not turn.before else None
        self._limit = random.choice((ODD, ABSURD, inf if self._may_be_absurd else ABSURD))
        while turn.question and left and self._player.work < self._budget:
            question = turn.question
            turn, is_new = self._best_try(turn, question, habit)
            habits[question] = turn.answer
            habit = habits.get(turn.question) if random.random() < loyalty else None
            left = max(left - 1, 3 * is_new)

    def _best_try(self, before: Turn, question: Question, answer: Answer | None) -> tuple[Turn, bool]:
        """Try answers until one does something new or lets the game go on. Say whether it did the first."""
        random, answerer = self._random, self._answerer(question)
        corrections = 0 if answer else random.choice((0, 0, 0, 1, 1, 4))
        for tries_left in reversed(range(_RETRIES)):
            if not answer or (answer.oddness >= ABSURD and not self._may_be_absurd):
                self._player.go_to(before)
                answer = answerer.answer(before, self._limit)
            turn = self._player.play(before, answer, random.choice(_TURN_SECONDS))
            is_new = self._note(turn)
            goes_on = turn.question and not turn.was_refused
            if goes_on and (is_new or turn.question != question):
                answerer.remember(answer)
            if (goes_on and (is_new or not corrections)) or (not turn.question and tries_left < _RETRIES - 3):
                break
            corrections = max(corrections - 1, 0)
            answer = self._correction(before, turn, answerer) if goes_on or random.random() < 0.5 else None
        return turn, is_new

    def _correction(self, before: Turn, turn: Turn, answerer: Answerer) -> Answer | None:
        readings = [each for each in self._player.trace.readings if each.probe.is_comparison]
        if not readings:
            return None
        weights = [(4 if each.probe.is_open else 1) / (5 + index) for index, each in enumerate(readings)]
        return answerer.corrected(before, turn.answer, self._random.choices(readings, weights)[0])

    def _answerer(self, question: Question) -> Answerer:
        if question not in self._answerers:
            memory = self._player.machine.bus.memory
            self._answerers[question] = Answerer(question, self._sites, memory, self._random)
        return self._answerers[question]

    def _note(self, turn: Turn) -> bool:
        known = len(self._leads.best)
        is_new = self._leads.note(turn, self._player.trace)
        if len(self._leads.best) > known:
            self._last_gain = self._player.work
        return is_new

    def _noted(self, turn: Turn) -> Turn:
        self._note(turn)
        return turn

    def _cover(self) -> list[Turn]:
        """Choose few games that meet every goal: plain ones first, then odd ones, then those that fail."""
        best, chosen, met = self._leads.best, [], set[Hashable]()
        limit = self._player.work + _TIDYING_SHARE * self._budget
        for grade in sorted({turn.grade for turn in best.values()}):
            wanted = {goal: turn for goal, turn in best.items() if turn.grade == grade and goal not in met}
            offers = {turn: _goals(turn) & wanted.keys() for turn in dict.fromkeys(wanted.values())}
            while offers := {turn: left for turn, goals in offers.items() if (left := goals - met)}:
                turn = max(offers, key=lambda each: len(offers[each]))
                chosen.append(self._played_out(turn, (self._player.work * 7 + limit) / 8))
                met |= _goals(chosen[-1])
        # A bug that shows for most seeds would hide the rest, unless some game gets past it.
        plain = sum(not any(turn.grade) for turn in chosen)
        for _ in range(plain, _FEWEST_GAMES if self._is_random else 0):
            if self._player.work < limit and not any((turn := self._player.begin(next(self._seeds))).grade):
                chosen.append(self._played_out(turn, limit))
        return chosen

    def _played_out(self, turn: Turn, limit: float) -> Turn:
        """Play on, and then try to end the game, so that what has been worked out may get printed."""
        for number in range(3 * _TURNS_PLAYED_OUT):
            if not turn.question or self._player.work > limit:
                break
            following = self._plain_turn(turn, turn.question, may_end=number >= _TURNS_PLAYED_OUT)
            if following.grade[:2] > turn.grade[:2] or following.was_refused:
                break
            turn = following
        turn.keep()
        return turn

    def _plain_turn(self, turn: Turn, question: Question, may_end: bool) -> Turn:
        tries = []
        for _ in range(_RETRIES):
            self._player.go_to(turn)
            tries.append(
                self._player.play(turn, self._answerer(question).answer(turn, ODD), _TURN_SECONDS[0])
            )
            if tries[-1].oddness == turn.oddness and (may_end or tries[-1].question):
                break
        return min(tries[::-1], key=lambda each: (each.grade, each.oddness))

    def _shortened(self, turn: Turn, limit: float) -> Turn:
        """Leave out the answers that an error does not need, and cut down the others."""
        for answers in _shorter(turn.answers()):
            if self._player.work > limit:
                break
            if (shorter := self._replayed(turn.seed, answers)).error == turn.error:
                return self._shortened(shorter, limit)
        return turn

    def _replayed(self, seed: int, answers: list[Answer]) -> Turn:
        turn = self._player.begin(seed)
        for answer in answers:
            if turn.question:
                turn = self._player.play(turn, answer, _TURN_SECONDS[-1])
        return turn

    def _result(self, games: list[Turn]) -> Exploration:
        sites, failures = self._sites, self._leads.errors
        share = (_SHORTENING_SHARE * self._budget + _PATIENCE / 4) / max(len(failures), 1)
        errors = [
            RunError(*error, _script(self._shortened(failures[error], self._player.work + share)))
            for error in sorted(failures)
        ]
        goals = set[Hashable]().union(*map(_goals, games))
        steps = [(at, to) for at, site in sites.items() if site.is_decision for to in site.exits]
        reached = {goal[1] for goal in goals if isinstance(goal, tuple) and isinstance(goal[0], int)}
        scripts = sorted(
            dict.fromkeys(map(_script, games)), key=lambda each: (each.absurd, each.is_odd, len(each.keys))
        )
        one_sided = sites.lines_at({at for at, to in steps if at in reached and (at, to) not in goals})
        return Exploration(sites.code_lines, sites.lines_at(reached), one_sided, scripts, errors)


def _shorter(answers: list[Answer]) -> Iterator[list[Answer]]:
    size = len(answers) // 2
    while size:
        yield from (
            answers[:start] + answers[start + size :] for start in range(0, len(answers) - size, size)
        )
        size //= 2
    for index, answer in enumerate(answers):
        if len(keys := re.sub(r"[^,\n]+", "1", answer.keys)) < len(answer.keys):
            yield [*answers[:index], Answer(keys), *answers[index + 1 :]]


def _habits(turn: Turn) -> dict[Question | None, Answer]:
    """Return the last answer that a game gave to each question."""
    history = list(turn.history())[::-1]
    return {each.before.question: each.answer for each in history if each.before and not each.was_refused}


def _goals(turn: Turn) -> set[Hashable]:
    return {goal for each in turn.history() for goal in each.goals}


def _script(turn: Turn) -> Script:
    answers = turn.answers()
    starts = list(zip(accumulate((len(answer.keys) for answer in answers), initial=0), answers, strict=False))
    odd_at, absurd_at = (
        next((at for at, each in starts if each.oddness >= least), None) for least in (ODD, ABSURD)
    )
    return Script("".join(answer.keys for answer in answers), turn.seed, odd_at, absurd_at, turn.stop.value)
