"""The model of a program that every tool asks: its statements, where they lie, and where each may go next.

`walk` looks inside one statement, and `flow` follows the program through its subroutines and loops.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from emu.applesoft.memory import PROGRAM_START
from emu.applesoft.parser import parse_line, statement_end
from emu.applesoft.syntax import (
    Action,
    Binary,
    Comparison,
    Element,
    Function,
    Group,
    Node,
    Number,
    Text,
    Unary,
    UserFunction,
    Variable,
    children,
)
from emu.applesoft.tokens import LINE_HEADER, Line, detokenize
from emu.applesoft.walk import LEAVES_THE_LINE, Use, is_never_true, nodes, targets, uses

END = 0  # stands for an address, where a program runs off its last line
Way = tuple[int, int]  # from the address of one statement to that of the next

_NO_CODE = ("REM", "DATA", "NOTHING")
_RELATIONS = ("", ">", "=", ">=", "<", "<>", "<=", "<=>")
_DECISIONS = ("IF", "ON GOTO", "ON GOSUB")
_GOES_NO_FURTHER = (*LEAVES_THE_LINE, "STOP", "NEW")


@dataclass(eq=False)
class Site:
    """A statement, or the part of one that follows a THEN. An engine reports its place by these addresses."""

    address: int
    line: int
    actions: list[Action]
    body: bytes = field(repr=False)  # of its line
    body_address: int
    onward: int | None = None  # the site after it, if it may go straight on
    otherwise: int | None = None  # for an IF, the next line
    jumps: list[int | None] = field(default_factory=list)  # for each line that it names; None if missing
    block: int = 0  # the same for sites that always run together

    @cached_property
    def verb(self) -> str:
        return self.actions[0].verb if self.actions else "NOTHING"

    @cached_property
    def exits(self) -> list[int]:
        """The addresses that it may go to next. Only `flow` knows where a RETURN or a NEXT leads."""
        return list(dict.fromkeys(filter(None, [*self.jumps, self.onward, self.otherwise])))

    @property
    def is_decision(self) -> bool:
        return self.verb in _DECISIONS

    @property
    def has_branches(self) -> bool:
        return self.is_decision or self.verb == "NEXT"

    @property
    def span(self) -> range:
        """The addresses of its text."""
        return range(self.address, self.body_address + self.actions[-1].end if self.actions else self.address)

    def nodes(self) -> Iterator[Node]:
        return nodes(argument for action in self.actions for argument in action.arguments)

    def uses(self) -> list[Use]:
        """List the variables, arrays and functions that it reads, sets or names."""
        return [use for action in self.actions for use in uses(action)]

    def calls(self, keyword: str) -> list[Function]:
        return [node for node in self.nodes() if isinstance(node, Function) and node.keyword == keyword]

    def text(self, literal: Text) -> str:
        return _plain(self.body[literal.position : literal.position + literal.length])

    def spelling(self, node: Node) -> str:
        """Write one of its expressions as BASIC."""
        parts = [self.spelling(child) for child in children(node)]
        match node:
            case Number(_, digits):
                return detokenize(digits).replace(" ", "")
            case Text():
                return f'"{self.text(node)}"'
            case Variable(_, name):
                return name
            case Element(Variable(_, name)) | Function(name):
                return f"{name.removesuffix('(')}({','.join(parts)})"
            case UserFunction(Variable(_, name)):
                return f"FN {name}({parts[0]})"
            case Unary(name):
                return f"{name}{' ' * name.isalpha()}{parts[0]}"
            case Comparison(relation):
                return f" {_RELATIONS[relation]} ".join(parts)
            case Binary(name):
                return f" {name} ".join(parts)
        return f"({parts[0]})" if isinstance(node, Group) else " + ".join(parts)

    def literals(self) -> list[str]:
        """List its strings in quotes, or the items of its DATA."""
        if self.verb == "DATA":
            start = self.actions[0].position + 1
            items = _plain(self.body[start : statement_end(self.body + b"\0", start)]).split(",")
            return [item.strip(' "') for item in items]
        return [self.text(node) for node in self.nodes() if isinstance(node, Text)]


class Program(dict[int, Site]):
    """Maps addresses to the sites of a program, in order, as they lie when it is loaded at $801.

    >>> from emu.applesoft.tokens import tokenize
    >>> program = Program([Line(10, tokenize(b"IF X THEN 10")), Line(20, tokenize(b"REM"))])
    >>> [site.verb for site in program.values()], program.code_lines
    (['IF', 'GOTO', 'REM'], [10])
    """

    first = PROGRAM_START + LINE_HEADER

    def __init__(self, lines: Iterable[Line]) -> None:
        super().__init__()
        self.lines = list(lines)
        self.line_starts: dict[int, int] = {}
        start = self.first
        for line in self.lines:
            self.line_starts[line.number] = start
            for position, actions in _parts(line.body):
                self[start + position] = Site(start + position, line.number, actions, line.body, start)
            start += len(line.body) + 1 + LINE_HEADER
        self._link()
        self.code_lines = sorted({site.line for site in self.values() if site.verb not in _NO_CODE})

    @cached_property
    def definitions(self) -> dict[int, list[Site]]:
        """The DEFs of each function, by its key."""
        found: dict[int, list[Site]] = {}
        for site in self.values():
            if site.verb == "DEF" and isinstance(name := site.actions[0].arguments[0], Variable):
                found.setdefault(name.key, []).append(site)
        return found

    def fits(self, lines: Iterable[Line]) -> bool:
        """Say whether a program in memory is still this one, and not another that it has run from a disk."""
        return _shape(lines) == _shape(self.lines)

    def lines_at(self, addresses: Iterable[int]) -> list[int]:
        """List the lines of code that these addresses are in."""
        return sorted({self[at].line for at in addresses if at in self}.intersection(self.code_lines))

    def ahead(self, start: Site, most: int, avoiding: Container[int] = ()) -> list[Site]:
        """List the sites that may run soon after one, nearest first."""
        found = [start]
        for site in found:
            if len(found) >= most:
                break
            found += [self[at] for at in site.exits if at not in avoiding and self[at] not in found]
        return found

    def _link(self) -> None:
        following = next_line = None
        for site in reversed(self.values()):
            site.jumps = [self.line_starts.get(line) for action in site.actions for line in targets(action)]
            if site.verb not in _GOES_NO_FURTHER and not any(map(is_never_true, site.actions)):
                site.onward = following
            if site.verb == "IF":
                site.otherwise = next_line
            following = site.address
            next_line = following if following == site.body_address else next_line
        joins = {
            at for site in self.values() if len(site.exits) > 1 or site.verb == "GOTO" for at in site.exits
        }
        block = 0
        for site in self.values():
            site.block = block = block + (site.address in joins)


def _shape(lines: Iterable[Line]) -> list[tuple[int, int]]:
    return [(line.number, len(line.body)) for line in lines]


def _parts(body: bytes) -> Iterator[tuple[int, list[Action]]]:
    """Split a line into its statements, and those after each THEN."""
    for statement in parse_line(body):
        position, actions = statement.position, list[Action]()
        for action in statement.actions:
            if actions and actions[-1].verb == "IF":
                yield position, actions
                position, actions = action.position, []
            actions.append(action)
        yield position, actions


def _plain(text: bytes) -> str:
    return bytes(byte & 0x7F for byte in text).decode("ascii")
