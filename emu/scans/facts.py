"""Gathers what the whole program says about any one of its lines."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from emu.applesoft.flow import Flow
from emu.applesoft.lexer import code_of
from emu.applesoft.model import Program
from emu.applesoft.names import name_key
from emu.applesoft.syntax import Action, Node, Statement
from emu.applesoft.tokens import Line
from emu.applesoft.walk import Identity, Use, first_fault, nodes, uses
from emu.scans.source import SourceLine

_NAME = re.compile(rb"([A-Z][A-Z0-9]*[$%]?)(\(?)")
_READ_BY_OTHERS = ("&", "RECALL")

LineAction = tuple[SourceLine, Action]


class Facts:
    def __init__(self, lines: Sequence[SourceLine], has_disk: bool = False) -> None:
        self.lines = lines
        self.has_disk = has_disk
        self.by_number = {line.number: line for line in lines}
        self.statements = [  # that are well formed, and that no GOTO or the like before them cuts off
            (line, each) for line in lines for each in line.live_statements if not first_fault(each)
        ]
        self.actions = [(line, action) for line, statement in self.statements for action in statement.actions]
        found = [(line, use) for line, action in self.actions for use in uses(action)]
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

    @cached_property
    def program(self) -> Program:
        return Program(Line(line.number, line.body) for line in self.lines)

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.program)

    def nodes(self) -> Iterator[tuple[SourceLine, Node]]:
        return ((line, node) for line, action in self.actions for node in nodes(action.arguments))

    def is_familiar(self, use: Use) -> bool:
        """Say whether some other statement sets what this one reads, or needs what it sets."""
        return use.identity in self.set or (use.role == "set" and use.identity in self.needed)


def _names_in(line: SourceLine, statement: Statement) -> set[Identity]:
    names = _NAME.findall(code_of(line.body[statement.position : statement.end]))
    return {(name_key(name.decode()), bool(bracket)) for name, bracket in names}
