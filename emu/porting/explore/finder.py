"""Holds the machine, the coverage so far and the source of answers, which all the searches share."""

from functools import cache
from itertools import count
from random import Random

from emu.porting.explore.answers import Guess
from emu.porting.explore.clues import Clues
from emu.porting.explore.leads import Leads
from emu.porting.explore.passes import Chooser, Experiment
from emu.porting.explore.player import Player
from emu.porting.explore.turns import Answer, Chosen, Turn
from emu.porting.gaps import reach_of
from emu.porting.subject import Subject

_GUESSES = 20  # at an answer that is plain enough, after which the last will do


class Finder:
    """Plays turns, takes note of what they find, and gives the credit to the passes behind them."""

    def __init__(self, subject: Subject, experiment: Experiment, may_choose: bool = False) -> None:
        """With `may_choose` the games may have chosen random numbers, and otherwise only a seed's own."""
        self.may_choose = may_choose
        self.random = Random(experiment.seed)
        reach = reach_of(subject.listing.lines)
        self.program = program = reach.program
        self.player = Player(subject, reach)
        self.leads = Leads(reach, self.random, experiment.without)
        self.clues = cache(lambda question: Clues(question, program))
        self.searching = Chooser(self.random, experiment.without)  # the passes behind the game being played
        self.answering = Chooser(self.random, experiment.without)  # and behind its next answer
        self.seeds = count(1)
        self.uses_rnd = bool(self.player.drawing)
        self.last_gain = 0  # the work that had been done when a goal was last met
        self.was_new = False  # whether the last turn did something new
        self._experiment = experiment

    def begin(self) -> Turn:
        """Start a game with a new seed."""
        return self.noted(self.player.begin(next(self.seeds)))

    def play(self, before: Turn, answer: Answer, seconds: float) -> Turn:
        return self.noted(self.player.play(before, answer, seconds))

    def replay(self, before: Turn | None, like: Turn, chosen: Chosen) -> Turn:
        turn = self.player.replay(before, like, chosen)
        return self.noted(turn) if self.may_choose or not turn.chosen else turn

    def fresh_answer(self, turn: Turn, limit: float) -> Answer:
        """Think of an answer to a turn's question, with an oddness below the limit."""
        self.player.go_to(turn)
        clues = self.clues(turn.question)
        guess = Guess(clues, turn, self.player.machine.bus.memory, self.random, self.answering)
        for _ in range(_GUESSES):
            self.answering.used.clear()
            if (answer := clues.answer(guess.items(), turn.text)).oddness < limit:
                break
        return answer

    def noted(self, turn: Turn) -> Turn:
        passes = {*self.searching.used, *self.answering.used}
        self.was_new = self.leads.note(turn, self.player.trace)
        self._experiment.turns.update(passes)
        if len(self.leads.best) > self._experiment.goals:
            self._experiment.goals = len(self.leads.best)
            self._experiment.wins.update(passes)
            self.last_gain = self.player.work
        self.answering.used.clear()
        return turn
