"""Searches for the scripts that exercise a listing.

It plays on from turns that did something new, or that brought a comparison closer to going another way.
Effort is counted in work done, and every choice comes from one seeded generator, so the result never depends
on the computer.
"""

from math import inf

from emu.host.progress import Progress
from emu.porting.explore.choosing import exploration
from emu.porting.explore.finder import Finder
from emu.porting.explore.leads import Lead
from emu.porting.explore.slopes import home_in
from emu.porting.explore.turns import ABSURD, ODD, Answer, Question, Turn
from emu.porting.script import Exploration
from emu.porting.subject import Subject

DEFAULT_EFFORT = 10

_WORK_PER_EFFORT = 140_000
_SLOWNESS_OF_A_ROM = 10
_WORK_OF_CHOOSING = 20  # a lead
_PLAIN_SHARE = 0.5  # of the search comes before any absurd answer is tried
_GAMES_SHARE, _ERRORS_SHARE = 0.15, 0.05  # more go to playing the scripts out, and to shortening errors' keys
_PATIENCE = 40_000  # work with no gain that is always worth trying
_MOST_PATIENT_AT = 20  # statements that are in sight but not reached
_LENGTHS = (1, 2, 4, 8, 20, 60)  # of a game's continuation, in turns
_TURN_SECONDS = (20, 20, 20, 60, 60, inf)  # of the Apple's time; an answer may start a loop that never ends
_TRIES, _TRIES_TO_STAY_ALIVE = 12, 4  # in one turn

_Habits = dict[Question | None, Answer]  # the last answer that a game gave to each question


def explore(subject: Subject, effort: int = DEFAULT_EFFORT) -> Exploration:
    budget = effort * _WORK_PER_EFFORT // (_SLOWNESS_OF_A_ROM if subject.rom else 1)
    finder = Finder(subject)
    _Search(finder, budget).run()
    return exploration(finder, _GAMES_SHARE * budget, _ERRORS_SHARE * budget + _PATIENCE / 4)


class _Search:
    def __init__(self, finder: Finder, budget: int) -> None:
        self._finder, self._budget = finder, budget
        self._player, self._random = finder.player, finder.random

    def run(self) -> None:
        finder, player = self._finder, self._player
        asks = finder.begin().question is not None
        with Progress("thousand steps", self._budget // 1000) as progress:
            for finder.may_be_absurd, share in ((False, _PLAIN_SHARE), (True, 1)):
                finder.last_gain = player.work
                while (asks or finder.uses_rnd) and player.work < share * self._budget and self._has_hope():
                    lead, work = finder.leads.choose(), player.work
                    self._follow(lead, asks)
                    lead.work += player.work - work
                    player.work += _WORK_OF_CHOOSING
                    progress.advance(min(player.work, self._budget) // 1000 - work // 1000)

    def _has_hope(self) -> bool:
        """Give up when nothing has been gained for a while, and the sooner the less is left to reach."""
        budget, last_gain = self._budget, self._finder.last_gain
        if ground := self._finder.leads.ground_in_sight:
            patience = budget / 2 * min(ground * ground / _MOST_PATIENT_AT**2, 1) + 2 * _PATIENCE
        else:
            patience = min(budget / 8, _PATIENCE) + last_gain / 4
        return self._player.work - last_gain < patience

    def _follow(self, lead: Lead, asks: bool) -> None:
        """Play a lead's game with another seed, or with another number, or on from some turn of it."""
        finder, chance, history = self._finder, self._random.random(), list(lead.turn.history())
        habits = {
            each.before.question: each.answer
            for each in history[::-1]
            if each.before and not each.was_refused
        }
        if finder.uses_rnd and (chance < 0.2 or not asks):
            self._play_on(finder.begin(), habits, is_fresh=False)
        elif not (chance > 0.65 and lead.reading and home_in(finder, lead.turn, lead.reading)):
            back = self._random.choice((0, 0, 1, 1, 1, 2, 3, self._random.randrange(len(history))))
            back = min(max(back, lead.turn.question is None), len(history) - 1)
            self._play_on(history[back], habits, is_fresh=True, at_least=back)

    def _play_on(self, turn: Turn, habits: _Habits, is_fresh: bool, at_least: int = 0) -> None:
        """Play some turns, the first with a fresh answer if asked. Some games keep to habits more."""
        random, finder = self._random, self._finder
        left, loyalty = at_least + random.choice(_LENGTHS), random.choice((0, 0.5, 0.8, 0.95))
        limit = random.choice((ODD, ABSURD, inf if finder.may_be_absurd else ABSURD))
        while (question := turn.question) and left and self._player.work < self._budget:
            habit = habits.get(question) if not is_fresh and random.random() < loyalty else None
            turn, is_fresh = self._best_try(turn, question, habit, limit), False
            habits[question] = turn.answer
            left = max(left - 1, 3 * finder.was_new)

    def _best_try(self, before: Turn, question: Question, answer: Answer | None, limit: float) -> Turn:
        """Try answers until one does something new, or lets the game go on."""
        random, finder = self._random, self._finder
        corrections = 0 if answer else random.choice((0, 0, 0, 1, 1, 4))
        for tries in range(1, _TRIES + 1):
            if not (answer and finder.allows(answer)):
                answer = finder.fresh_answer(before, question, limit)
            turn = finder.play(before, answer, random.choice(_TURN_SECONDS))
            goes_on = turn.question and not turn.was_refused
            if goes_on and (finder.was_new or turn.question != question):
                finder.answerer(question).remember(answer)
            is_good = goes_on and (finder.was_new or not corrections)
            if (
                is_good
                or (not turn.question and tries >= _TRIES_TO_STAY_ALIVE)
                or self._player.work > self._budget
            ):
                break
            corrections = max(corrections - 1, 0)
            answer = self._corrected(before, question, answer) if goes_on or random.random() < 0.5 else None
        return turn

    def _corrected(self, before: Turn, question: Question, answer: Answer) -> Answer | None:
        """Aim the last answer at a comparison that followed it, most likely an early one."""
        readings = [
            each for each in self._player.trace.readings if each.probe.is_comparison and each.probe.wanted
        ]
        if not readings:
            return None
        weights = [(4 if each.probe.is_open else 1) / (5 + index) for index, each in enumerate(readings)]
        reading = self._random.choices(readings, weights)[0]
        return self._finder.answerer(question).corrected(before, answer, reading)
