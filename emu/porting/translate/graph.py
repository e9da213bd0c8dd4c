"""A function as blocks of Python statements, and the jumps between them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from itertools import count

from emu.applesoft.model import Site
from emu.porting.translate.code import Code, Test, interpolated, quoted


class Role(Enum):
    PLAIN = auto()
    PURE = auto()  # an assignment that can go if nothing reads its variable
    SPARE = auto()  # one that can go if nothing reads this value
    RISKY = auto()  # a print that may fail, and so is not joined to the one before
    FLAG = auto()  # it lowers a flag, which can wait until just before the flag is used
    CLEAR = auto()  # it empties every variable
    RETURN = auto()  # its text is the outcome, if the function has those
    LEAVE = auto()  # break, continue, or a call that never comes back


@dataclass(eq=False)
class Do:
    """One simple statement, or a comment. For an assignment, `text` is what follows the sign."""

    text: str
    line: int = 0
    role: Role = Role.PLAIN
    targets: tuple[str, ...] = ()
    sign: str = "="
    pieces: tuple[str | Code, ...] | None = None  # of a print, which can be joined to the next
    callee: "Function | None" = None  # its arguments and results are settled later

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")

    def __str__(self) -> str:
        return f"{', '.join(self.targets)} {self.sign} {self.text}" if self.targets else self.text


def printing(pieces: Iterable[str | Code], line: int, role: Role = Role.PLAIN) -> Do:
    *start, last = pieces = tuple(pieces)
    ends_row = isinstance(last, str) and last.endswith("\n")
    shown = [
        each for each in (*start, last[:-1] if isinstance(last, str) and ends_row else last) if each != ""
    ]
    text = shown[0].text if len(shown) == 1 and isinstance(shown[0], Code) else interpolated(shown).text
    return Do(
        f"print({text * bool(shown)}{'' if ends_row else ', end=' + quoted('')})", line, role, pieces=pieces
    )


@dataclass(eq=False)
class Block:
    """A test, a loop or an attempt gives it a second exit: for false, for the end or for an error."""

    site: Site
    statements: list[Do] = field(default_factory=list)
    exits: "list[Block]" = field(default_factory=list)
    test: Test | None = None
    loop: Do | None = None  # the head of a `for`
    attempt: list[Do] | None = None  # the statements of a `try`, and last of all the first of its `except`
    test_line: int = 0
    number: int = field(default_factory=count().__next__, init=False)  # so that sets of them can be sorted

    @property
    def size(self) -> int:
        return sum(not each.is_comment for each in (*self.statements, *(self.attempt or ()))) + len(
            self.exits[1:]
        )


@dataclass(eq=False)
class Function:
    name: str
    site: Site
    entry: Block
    outcomes: int = 0  # the places outside it that it may jump to, which it tells its caller
    parameters: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)


def ordered(entry: Block) -> list[Block]:
    """List the blocks as nearly in the listing's order as can be, with only loops jumping backwards."""
    order, seen = [], {entry}

    def exits(block: Block) -> list[Block]:
        return sorted(block.exits, key=lambda each: each.site.address)

    path = [(entry, exits(entry))]
    while path:
        _, left = path[-1]
        if not left:
            order.append(path.pop()[0])
        elif (following := left.pop()) not in seen:
            seen.add(following)
            path.append((following, exits(following)))
    return order[::-1]


def sources_of(blocks: Iterable[Block]) -> defaultdict[Block, list[Block]]:
    sources = defaultdict[Block, list[Block]](list)
    for block in blocks:
        for following in block.exits:
            sources[following].append(block)
    return sources


def copied(blocks: Iterable[Block]) -> dict[Block, Block]:
    """Copy some blocks, with the jumps among them."""
    copies = {
        block: replace(block, statements=[replace(each) for each in block.statements]) for block in blocks
    }
    for copy in copies.values():
        copy.exits = [copies.get(each, each) for each in copy.exits]
    return copies


def redirect(blocks: Iterable[Block], old: Block, new: Block) -> None:
    for block in blocks:
        block.exits = [new if each is old else each for each in block.exits]


def loop_of(head: Block, ends: Iterable[Block], sources: defaultdict[Block, list[Block]]) -> set[Block]:
    """Find the blocks that lie between a loop's head and its jumps back."""
    body, waiting = {head}, list(ends)
    while waiting:
        if (block := waiting.pop()) not in body:
            body.add(block)
            waiting += sources[block]
    return body


def simplify(entry: Block) -> None:
    """Skip blocks that only jump, join those that always run together, and make `and` and `or` of IFs."""
    size = -1
    while size != (size := len(blocks := ordered(entry))):
        for block in blocks:
            block.exits = [_beyond(each) for each in block.exits]
        sources = sources_of(blocks := ordered(entry))
        sources[entry].append(entry)
        gone: set[Block] = set()
        for block in blocks:
            while block not in gone and (taken := _joined(block, sources)):
                gone.add(taken)
    for block in blocks:
        block.statements = reduce(_with_print, block.statements, [])


def _with_print(earlier: list[Do], later: Do) -> list[Do]:
    """Add a statement, joining two prints that make one row, or of which one is blank."""
    first, second = earlier[-1].pieces if earlier else None, later.pieces
    if first and second and later.role is not Role.RISKY:
        is_open = not str(first[-1]).endswith("\n")
        if is_open or {*first} == {"\n"} or {*second} == {"\n"}:
            return [*earlier[:-1], printing(first + second, earlier[-1].line, earlier[-1].role)]
    return [*earlier, later]


def _beyond(block: Block) -> Block:
    passed = set()
    while not block.statements and len(block.exits) == 1 and not block.exits[0].loop and block not in passed:
        passed.add(block)
        block = block.exits[0]
    return block


def _joined(block: Block, sources: defaultdict[Block, list[Block]]) -> Block | None:
    """Take in a block that only this one leads to, if that can be done, and return it."""
    for side, other in enumerate(block.exits):
        if len(sources[other]) > 1 or other is block or other.loop:
            continue
        if len(block.exits) == 1:
            block.statements += other.statements
            block.exits, block.test, block.attempt = other.exits, other.test, other.attempt
            block.test_line = other.test_line
            return other
        shared = block.exits[1 - side]
        if block.test and other.test and other.size == 1 and shared in other.exits:
            ours = (
                block.test if side else block.test.opposite
            )  # each is true where it leads to the shared block
            is_first = other.exits[0] is shared
            block.test = ours.joined("or", other.test if is_first else other.test.opposite)
            block.exits = [shared, other.exits[is_first]]
            block.statements += other.statements
            sources[shared].pop()
            return other
    return None
