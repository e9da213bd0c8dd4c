"""Plays games that start from promising turns, until the effort is spent or nothing more is being found."""

from itertools import islice
from math import inf

from emu.applesoft.model import Site
from emu.host.progress import Progress
from emu.porting.explore.aiming import HIGHEST, LOWEST, Aimer, off_the_edge
from emu.porting.explore.answers import ANSWERS, KEYS, NUMBERS, TEXTS
from emu.porting.explore.choosing import cover, exploration
from emu.porting.explore.corrections import CORRECTIONS, Miss
from emu.porting.explore.finder import Finder
from emu.porting.explore.leads import LEADS, REASONS, Lead
from emu.porting.explore.passes import Experiment, Table
from emu.porting.explore.probes import Probe
from emu.porting.explore.solving import solve
from emu.porting.explore.turns import ABSURD, ODD, Answer, Question, Turn
from emu.porting.script import Exploration
from emu.porting.subject import Subject

DEFAULT_EFFORT = 10

_WORK_PER_EFFORT = 140_000
_SLOWNESS_OF_A_ROM = 10
_WORK_OF_CHOOSING = 20  # for each lead that is followed
_PLAIN_SHARE = 0.5  # of the search comes before any absurd answer is tried
_GAMES_SHARE, _ERRORS_SHARE = 0.15, 0.05  # more go to playing the scripts out, and to shortening errors' keys
_AIMING_SHARE = 0.1  # more, after each half of the search
_LEAST_WORK_FOR_ERRORS = 10_000

# How long the search goes on with no gain: so much work, and these shares of the budget or of the work done.
_PATIENCE, _PATIENCE_IN_SIGHT = 40_000, 80_000
_PATIENCE_WITH_GROUND, _PATIENCE_WITHOUT, _PATIENCE_EARNED = 1 / 2, 1 / 8, 1 / 4
_MOST_PATIENT_AT = 20  # statements that are in sight but not reached

# One of each is drawn for a game, or for a turn.
_TURNS_BACK = (0, 0, 1, 1, 1, 2, 3)
_LENGTHS = (1, 2, 4, 8, 20, 60)  # in turns
_CHANCES_OF_HABIT = (0, 0.5, 0.8, 0.95)
_CORRECTIONS = (0, 0, 0, 1, 1, 4)  # of an answer that was taken but did nothing new
_TURN_SECONDS = (20, 20, 20, 60, 60, inf)  # of the Apple's time; an answer may start a loop that never ends

_TURNS_AFTER_A_FIND, _TURNS_OF_DICE, _LONG_GAME = 3, 8, 250
_TRIES, _TRIES_TO_STAY_ALIVE = 12, 4  # in one turn
_CHANCE_OF_CORRECTING_A_FAILURE = 0.5
_WEIGHT_OF_AN_OPEN_PROBE = 4
_EARLY_READINGS = 5  # the weight of a reading has halved after so many
_REMEMBERED = 40  # useful answers to one question


def explore(
    subject: Subject, effort: float = DEFAULT_EFFORT, experiment: Experiment | None = None
) -> Exploration:
    """Find a few scripts that exercise a listing."""
    finder, budget = Finder(subject, experiment or Experiment()), work_for(subject, effort)
    return exploration(finder, search(finder, budget), _ERRORS_SHARE * budget + _LEAST_WORK_FOR_ERRORS)


def work_for(subject: Subject, effort: float) -> int:
    return int(effort * _WORK_PER_EFFORT) // (_SLOWNESS_OF_A_ROM if subject.rom else 1)


def search(finder: Finder, budget: int) -> list[Turn]:
    """Search, and return the last turns of a few games that do all that was found."""
    _Search(finder, budget).run()
    return cover(finder, finder.player.work + _GAMES_SHARE * budget)


class _Search:
    """Follows one lead after another: first with answers that a person might give, and then with any."""

    def __init__(self, finder: Finder, budget: int) -> None:
        self._finder, self._budget = finder, budget
        self._player, self._random = finder.player, finder.random
        self._lead = Lead(finder.begin())  # the one being followed
        self._aimer = Aimer(finder)
        self._asks = self._lead.turn.question is not None
        self._habits: dict[Question | None, Answer] = {}  # this game's last answer to each question
        self._limit: float = ABSURD  # of an answer's oddness

    def run(self) -> None:
        finder, player = self._finder, self._player
        with Progress("thousand steps", self._budget // 1000) as progress:
            for self._limit, share in ((ABSURD, _PLAIN_SHARE), (inf, 1)):
                finder.last_gain = player.work
                while player.work < share * self._budget and self._has_hope():
                    work = player.work
                    self._follow_a_lead()
                    self._lead.work += player.work - work
                    player.work += _WORK_OF_CHOOSING
                    progress.advance_to(min(player.work, self._budget) // 1000)
                self._aim_at_every_edge(player.work + _AIMING_SHARE * self._budget)

    def _aim_at_every_edge(self, limit: float) -> None:
        """Give each comparison that still lacks an outcome its turn, since the leads are drawn by chance."""
        finder = self._finder
        finder.searching.used.clear()
        if finder.searching.use("every-edge"):
            for lead in sorted(finder.leads.open_leads(), key=lambda lead: lead.work):
                if isinstance(aim := lead.aim, Probe):
                    # A short game has rounder numbers than the one that came closest.
                    plainest = (finder.leads.best[aim, outcome] for outcome in sorted(aim.seen))
                    for turn in dict.fromkeys([*sorted(plainest, key=lambda it: it.rank)[:1], lead.turn]):
                        if aim.is_open and self._player.work < limit:
                            solve(finder, turn, aim, self._limit)
                        if aim.is_open and self._player.work < limit and finder.may_choose:
                            self._aimer.aim(turn, aim)

    def _has_hope(self) -> bool:
        """Say whether to go on. The less that is left to reach, the sooner a barren search is given up."""
        budget, last_gain = self._budget, self._finder.last_gain
        if ground := self._finder.leads.ground_in_sight:
            promise = min(ground * ground / _MOST_PATIENT_AT**2, 1)
            patience = _PATIENCE_WITH_GROUND * budget * promise + _PATIENCE_IN_SIGHT
        else:
            patience = min(_PATIENCE_WITHOUT * budget, _PATIENCE) + _PATIENCE_EARNED * last_gain
        return (self._asks or self._finder.uses_rnd) and self._player.work - last_gain < patience

    def _follow_a_lead(self) -> None:
        searching = self._finder.searching
        searching.used.clear()
        self._lead = searching.draw(LEADS, self._finder.leads) or self._lead
        if self._lead.reason:
            searching.use(self._lead.reason)
        history = list(self._lead.turn.history())[::-1]
        self._habits = {
            turn.before.question: turn.answer for turn in history if turn.before and not turn.was_refused
        }
        searching.draw(SEARCHES, self)

    def with_new_seed(self) -> Turn | None:
        """Start a game with another seed, and with the lead's answers as its habits."""
        return self._play_on(self._finder.begin(), is_fresh=False) if self._finder.uses_rnd else None

    def from_earlier_turn(self) -> Turn | None:
        """Go back a few turns in the lead's game, or none, and play on from there with another answer."""
        history = list(self._lead.turn.history())
        back = self._random.choice((*_TURNS_BACK, self._random.randrange(len(history))))
        back = min(max(back, self._lead.turn.question is None), len(history) - 1)
        return self._play_on(history[back], is_fresh=True, at_least=back) if history[back].question else None

    def with_aimed_draws(self) -> Turn | None:
        """Choose the random numbers that the lead's comparison depends on."""
        aim, finder = self._lead.aim, self._finder
        turn = self._aimer.aim(self._lead.turn, aim) if isinstance(aim, Probe) and finder.uses_rnd else None
        return turn and self._play_on(turn, is_fresh=False, at_most=_TURNS_AFTER_A_FIND)

    def with_solved_answer(self) -> Turn | None:
        """Work out a number for an earlier answer that the lead's comparison depends on."""
        aim = self._lead.aim
        turn = solve(self._finder, self._lead.turn, aim, self._limit) if isinstance(aim, Probe) else None
        return turn and self._play_on(turn, is_fresh=False, at_most=_TURNS_AFTER_A_FIND)

    def for_long(self) -> Turn | None:
        """Play on for hundreds of turns, if the lead is a loop that has yet to end."""
        aim, turn = self._lead.aim, self._lead.turn
        is_endless = isinstance(aim, Site) and aim.verb == "NEXT" and turn.question
        return self._play_on(turn, is_fresh=False, at_least=_LONG_GAME) if is_endless else None

    def with_loaded_dice(self) -> Turn | None:
        """Play on while one or two statements always draw the same number, as in a run of luck."""
        random, player = self._random, self._player
        if not (self._finder.may_choose and player.drawing):
            return None
        recent = [
            address for turn in islice(self._lead.turn.history(), _TURNS_OF_DICE) for address in turn.drawers
        ]
        for address in random.choices(
            sorted(player.drawing.keys() & recent or player.drawing), k=random.choice((1, 2))
        ):
            player.loaded[address] = random.choice((LOWEST, HIGHEST, off_the_edge(random.random())))
        turn = self.from_earlier_turn() or self.with_new_seed()
        player.loaded.clear()
        return turn

    def _play_on(self, turn: Turn, is_fresh: bool, at_least: int = 0, at_most: int = max(_LENGTHS)) -> Turn:
        """Play some turns, the first with a fresh answer if asked. Some games keep to habits more."""
        random, finder = self._random, self._finder
        left, chance = at_least + min(random.choice(_LENGTHS), at_most), random.choice(_CHANCES_OF_HABIT)
        limit = random.choice((ODD, ABSURD, self._limit))
        while (question := turn.question) and left and self._player.work < self._budget:
            finder.answering.used.clear()
            keeps_habit = not is_fresh and random.random() < chance and finder.answering.use("habit")
            turn = self._best_try(turn, self._habits.get(question) if keeps_habit else None, limit)
            is_fresh = False
            self._habits[question] = turn.answer
            left = max(left - 1, _TURNS_AFTER_A_FIND * finder.was_new)
        return turn

    def _best_try(self, before: Turn, answer: Answer | None, limit: float) -> Turn:
        """Try answers until one does something new, or lets the game go on."""
        random, finder = self._random, self._finder
        corrections = 0 if answer else random.choice(_CORRECTIONS)
        for tries in range(1, _TRIES + 1):
            if not answer or answer.oddness >= self._limit:
                answer = finder.fresh_answer(before, limit)
            turn = finder.play(before, answer, random.choice(_TURN_SECONDS))
            goes_on = turn.question and not turn.was_refused
            if goes_on and (finder.was_new or turn.question != before.question):
                self._remember(finder.clues(before.question).useful, answer)
            is_good = goes_on and (finder.was_new or tries > corrections)
            is_doomed = not turn.question and tries >= _TRIES_TO_STAY_ALIVE
            if is_good or is_doomed or self._player.work > self._budget:
                break
            corrects = goes_on or random.random() < _CHANCE_OF_CORRECTING_A_FAILURE
            answer = self._corrected(before, answer) if corrects else None
        return turn

    def _remember(self, useful: list[Answer], answer: Answer) -> None:
        if answer.keys and answer not in useful:
            useful.append(answer)
            if len(useful) > _REMEMBERED:
                del useful[self._random.randrange(_REMEMBERED)]

    def _corrected(self, before: Turn, answer: Answer) -> Answer | None:
        """Aim the last answer at a comparison that followed it, most likely an early one."""
        readings = [each for each in self._player.trace.readings if each.probe.is_comparison]
        if not readings:
            return None
        weights = [
            (_WEIGHT_OF_AN_OPEN_PROBE if each.probe.is_open else 1) / (_EARLY_READINGS + index)
            for index, each in enumerate(readings)
        ]
        clues, (reading,) = self._finder.clues(before.question), self._random.choices(readings, weights)
        items = self._finder.answering.draw(CORRECTIONS, Miss(clues.items(answer), reading, self._random))
        return clues.answer(items, before.text) if items else None


SEARCHES: Table[_Search, Turn] = {
    "earlier-turn": (50, _Search.from_earlier_turn),
    "new-seed": (18, _Search.with_new_seed),
    "aimed-draws": (25, _Search.with_aimed_draws),
    "solved-answer": (12, _Search.with_solved_answer),
    "long-game": (20, _Search.for_long),
    "loaded-dice": (15, _Search.with_loaded_dice),
}
PASSES = (*LEADS, *REASONS, *SEARCHES, "every-edge", "habit", *ANSWERS, *NUMBERS, *TEXTS, *KEYS, *CORRECTIONS)
