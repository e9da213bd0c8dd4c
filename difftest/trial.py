"""One program's trial: run it on both engines, and shrink it if they differ."""

from collections.abc import Callable
from typing import NamedTuple

from difftest.engines import InterpreterOnTrial, Outcome, Runs
from difftest.exclusions import Exclusion
from difftest.program import Program
from difftest.shrinker import shrink
from emu import InputError


class Difference(NamedTuple):
    program: Program
    runs: Runs


class Agreement(NamedTuple):
    stop: str
    cycles: int


Verdict = Agreement | Exclusion | Difference


class Judge:
    def __init__(self, reference: Callable[[Program], Outcome | Exclusion]) -> None:
        self._reference = reference
        self._interpreter = InterpreterOnTrial()

    def verdict(self, program: Program, shrinking: bool = True) -> Verdict:
        expected = self._reference(program)
        runs = expected if isinstance(expected, Exclusion) else self._interpreter.against(expected, program)
        if isinstance(runs, Exclusion):
            return runs
        if not runs.differing:
            return Agreement(runs.rom.stop, runs.rom.cycles)
        if not shrinking:
            return Difference(program, runs)
        return self.verdict(shrink(program, lambda smaller: self._differs(smaller, runs.rom)), False)

    def _differs(self, program: Program, original: Outcome) -> bool:
        """Say whether the engines still differ.

        A cut may not add a syntax error, or most faults would look alike.
        """
        try:
            expected = self._reference(program)
        except InputError:  # the cut has left something that does not load
            return False
        if isinstance(expected, Exclusion) or _is_ill_formed(expected) > _is_ill_formed(original):
            return False
        runs = self._interpreter.against(expected, program)
        return isinstance(runs, Runs) and bool(runs.differing)


def _is_ill_formed(outcome: Outcome) -> bool:
    return "?SYNTAX ERROR" in outcome.output
