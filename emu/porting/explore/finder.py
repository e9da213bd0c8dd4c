"""Brings together the parts that every way of searching uses."""

from itertools import count
from random import Random

from emu.porting.explore.answers import Answerer
from emu.porting.explore.leads import Leads
from emu.porting.explore.sites import Sites
from emu.porting.explore.turns import ABSURD, Answer, Player, Question, Turn
from emu.porting.subject import Subject


class Finder:
    """Plays turns, and takes note of what they find."""

    def __init__(self, subject: Subject) -> None:
        self.random = Random(0)
        self.sites = Sites(subject.listing)
        self.player = Player(subject, self.sites)
        self.leads = Leads(self.sites, self.random)
        self.seeds = count(1)
        self.uses_rnd = any(site.calls("RND") for site in self.sites.values())
        self.may_be_absurd = False
        self.last_gain = 0  # the work that had been done when a goal was last met
        self.was_new = False  # whether the last turn did something new
        self._answerers: dict[Question, Answerer] = {}

    def begin(self) -> Turn:
        """Start a game with a new seed."""
        return self._noted(self.player.begin(next(self.seeds)))

    def play(self, before: Turn, answer: Answer, seconds: float) -> Turn:
        return self._noted(self.player.play(before, answer, seconds))

    def answerer(self, question: Question) -> Answerer:
        if question not in self._answerers:
            memory = self.player.machine.bus.memory
            self._answerers[question] = Answerer(question, self.sites, memory, self.random)
        return self._answerers[question]

    def fresh_answer(self, turn: Turn, question: Question, limit: float) -> Answer:
        """Think of an answer to a turn's question, with an oddness below the limit."""
        self.player.go_to(turn)
        return self.answerer(question).answer(turn, limit)

    def allows(self, answer: Answer) -> bool:
        return self.may_be_absurd or answer.oddness < ABSURD

    def _noted(self, turn: Turn) -> Turn:
        known = len(self.leads.best)
        self.was_new = self.leads.note(turn, self.player.trace)
        if len(self.leads.best) > known:
            self.last_gain = self.player.work
        return turn
