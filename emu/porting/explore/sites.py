"""Maps a listing's statements by their addresses, which is how an engine says where it is."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from emu.applesoft.memory import PROGRAM_START
from emu.applesoft.parser import parse_line, statement_end
from emu.applesoft.syntax import Action, Function, Node, Text
from emu.applesoft.tokens import LINE_HEADER, Line
from emu.listing import Listing
from emu.listing.program import LINE_OVERHEAD
from emu.scans.source import LEAVES_THE_LINE
from emu.scans.trees import nodes, targets

_NO_CODE = ("REM", "DATA", "NOTHING")
_DECISIONS = ("IF", "ON GOTO", "ON GOSUB")


@dataclass(eq=False)
class Site:
    """A statement, or the part of one that follows a THEN."""

    address: int
    line: int
    actions: list[Action]
    body: bytes  # of its line
    body_address: int
    exits: list[int] = field(default_factory=list)  # where it may go next; RETURN and NEXT are not followed
    block: int = 0  # the same for sites that always run together

    @cached_property
    def verb(self) -> str:
        return self.actions[0].verb if self.actions else "NOTHING"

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

    def calls(self, keyword: str) -> list[Function]:
        return [node for node in self.nodes() if isinstance(node, Function) and node.keyword == keyword]

    def text(self, literal: Text) -> str:
        return _plain(self.body[literal.position : literal.position + literal.length])

    def literals(self) -> list[str]:
        """List its strings in quotes, or the items of its DATA."""
        if self.verb == "DATA":
            start = self.actions[0].position + 1
            items = _plain(self.body[start : statement_end(self.body + b"\0", start)]).split(",")
            return [item.strip(' "') for item in items]
        return [self.text(node) for node in self.nodes() if isinstance(node, Text)]


class Sites(dict[int, Site]):
    """Holds the sites of a listing, in the order of the program."""

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._line_starts: dict[int, int] = {}
        address = PROGRAM_START
        for line in listing.lines:
            start = self._line_starts[line.number] = address + LINE_HEADER
            for position, actions in _parts(line.body):
                self[start + position] = Site(start + position, line.number, actions, line.body, start)
            address += len(line.body) + LINE_OVERHEAD
        self._link()
        self._shape = [(line.number, len(line.body)) for line in listing.lines]
        self.first = PROGRAM_START + LINE_HEADER
        self.code_lines = sorted({site.line for site in self.values() if site.verb not in _NO_CODE})

    def fits(self, program: list[Line]) -> bool:
        """Say whether a program in memory is still this one, and not another that it has run from a disk."""
        return [(line.number, len(line.body)) for line in program] == self._shape

    def lines_at(self, addresses: set[int]) -> list[int]:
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
            jumps = [self._line_starts.get(number) for action in site.actions for number in targets(action)]
            onward = [None if site.verb in LEAVES_THE_LINE else following]
            onward += [next_line] * (site.verb == "IF")
            site.exits = list(dict.fromkeys(filter(None, jumps + onward)))
            following = site.address
            next_line = following if following == site.body_address else next_line
        joins = {
            at for site in self.values() if len(site.exits) > 1 or site.verb == "GOTO" for at in site.exits
        }
        block = 0
        for site in self.values():
            site.block = block = block + (site.address in joins)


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
