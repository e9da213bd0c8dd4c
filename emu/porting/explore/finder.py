"""Holds the machine, the coverage so far and the source of answers, which all the searches share."""

from functools import cache
from itertools import count
from random import Random

from emu.applesoft.model import Program
from emu.porting.explore.answers import Guess
from emu.porting.explore.clues import Clues
from emu.porting.explore.leads import Leads
from emu.porting.explore.passes import Chooser, Experiment
from emu.porting.explore.turns import Answer, Player, Turn
from emu.porting.subject import Subject

_GUESSES = 20  # at an answer that is plain enough, after which the last will do


class Finder:
    """Plays turns, takes note of what they find, and gives the credit to the passes behind them."""

    def __init__(self, subject: Subject, experiment: Experiment) -> None:
        self.random = Random(experiment.seed)
        self.program = program = Program(subject.listing.lines)
        self.player = Player(subject, program)
        self.leads = Leads(program, self.random, experiment.without)
        self.clues = cache(lambda question: Clues(question, program))
        self.searching = Chooser(self.random, experiment.without)  # the passes behind the game being played
        self.answering = Chooser(self.random, experiment.without)  # and behind its next answer
        self.seeds = count(1)
        self.uses_rnd = any(site.calls("RND") for site in program.values())
        self.last_gain = 0  # the work that had been done when a goal was last met
        self.was_new = False  # whether the last turn did something new
        self._experiment = experiment

    def begin(self) -> Turn:
        """Start a game with a new seed."""
        return self._noted(self.player.begin(next(self.seeds)))

    def play(self, before: Turn, answer: Answer, seconds: float) -> Turn:
        return self._noted(self.player.play(before, answer, seconds))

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

    def _noted(self, turn: Turn) -> Turn:
        passes = {*self.searching.used, *self.answering.used}
        self.was_new = self.leads.note(turn, self.player.trace)
        self._experiment.turns.update(passes)
        if len(self.leads.best) > self._experiment.goals:
            self._experiment.goals = len(self.leads.best)
            self._experiment.wins.update(passes)
            self.last_gain = self.player.work
        self.answering.used.clear()
        return turn
