"""Gathers what the whole program says about any one of its lines."""

import re
from collections.abc import Sequence

from emu.applesoft.lexer import code_of
from emu.applesoft.names import name_key
from emu.applesoft.syntax import Statement
from emu.scans.source import SourceLine
from emu.scans.trees import Identity, Use, first_fault, steps, uses

_NAME = re.compile(rb"([A-Z][A-Z0-9]*[$%]?)(\(?)")
_READ_BY_OTHERS = ("&", "RECALL")


class Facts:
    def __init__(self, lines: Sequence[SourceLine]) -> None:
        self.lines = lines
        self.numbers = sorted(line.number for line in lines)
        self.has_line = frozenset(self.numbers).__contains__
        self.steps = steps(lines)
        found = [(step.line, use) for step in self.steps for use in uses(step.action)]
        self.set = {use.identity for _, use in found if use.role == "set"}
        self.needed = {use.identity for _, use in found if use.role != "set"}
        self.read = {use.identity for _, use in found if use.role == "read"}
        self.counters = {use.identity for _, use in found if use.role == "set" and use.verb == "FOR"}
        self.uses = [(line, use) for line, use in found if not line.is_guessed(use.variable)]
        self.unparsed = {  # the names that the grammar cannot vouch for
            identity
            for line in lines
            for statement in line.statements
            if first_fault(statement) or any(action.verb in _READ_BY_OTHERS for action in statement.actions)
            for identity in _names_in(line, statement)
        }

    def is_familiar(self, use: Use) -> bool:
        """Say whether some other statement sets what this one reads, or needs what it sets."""
        return use.identity in self.set or (use.role == "set" and use.identity in self.needed)


def _names_in(line: SourceLine, statement: Statement) -> set[Identity]:
    names = _NAME.findall(code_of(line.body[statement.position : statement.end]))
    return {(name_key(name.decode()), bool(bracket)) for name, bracket in names}
