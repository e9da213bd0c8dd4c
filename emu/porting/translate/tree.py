"""Python's own statements, as a tree, and their text."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from emu.porting.translate.code import Test
from emu.porting.translate.graph import Do, Role

_COMMENT_WIDTH, _LEAST_COMMENT_WIDTH = 88, 40


@dataclass
class If:
    test: Test
    body: "Suite"
    otherwise: "Suite" = field(default_factory=list)
    line: int = 0


@dataclass
class Loop:
    head: Do | Test | None  # of a `for`, of a `while`, or of `while True`
    body: "Suite"
    otherwise: "Suite" = field(default_factory=list)
    line: int = 0


@dataclass
class Try:
    attempt: list[Do]
    body: "Suite"  # of its `except`
    otherwise: "Suite"
    line: int = 0


Suite = list[Do | If | Loop | Try]


def code_in(suite: Suite) -> Suite:
    return [each for each in suite if not (isinstance(each, Do) and each.is_comment)]


def size_of(suite: Suite) -> int:
    return sum(
        1 if isinstance(it, Do) else 1 + size_of(it.body) + size_of(it.otherwise) for it in code_in(suite)
    )


def breaks(suite: Suite) -> bool:
    """Say whether a loop's body can break out of it."""
    inner = (
        it.otherwise if isinstance(it, Loop) else it.body + it.otherwise
        for it in suite
        if not isinstance(it, Do)
    )
    return any(isinstance(each, Do) and each.text == "break" for each in suite) or any(map(breaks, inner))


def never_ends(suite: Suite) -> bool:
    """Say whether what comes after some statements can never run."""
    match code_in(suite)[-1:]:
        case [Do(role=role)]:
            return role in (Role.RETURN, Role.LEAVE)
        case [If(_, body, otherwise) | Try(_, body, otherwise)]:
            return never_ends(body) and never_ends(otherwise)
        case [Loop(head, body, otherwise)]:
            return not breaks(body) and (head is None or never_ends(otherwise))
    return False


class Writer:
    """Each block ends its first row with the line of the listing that it comes from."""

    def __init__(self) -> None:
        self._cited = 0

    def rows(self, suite: Suite, indent: str = "    ") -> Iterator[str]:
        is_first = True
        for node in suite:
            if not isinstance(node, Do):
                yield from self._compound(node, indent)
            elif node.is_comment:
                width = max(_COMMENT_WIDTH - len(indent), _LEAST_COMMENT_WIDTH)
                yield from (f"{indent}# {row}" for row in textwrap.wrap(node.text[2:], width - 2))
                continue
            else:
                is_bare = node.text in ("break", "continue", "return")
                yield indent + str(node) + (self._cite(node.line) if is_first and not is_bare else "")
            is_first = not isinstance(node, Do)
        if not code_in(suite):
            yield f"{indent}pass"

    def _compound(self, node: If | Loop | Try, indent: str, word: str = "if") -> Iterator[str]:
        inner = indent + "    "
        match node:
            case If(test):
                yield f"{indent}{word} {test.text}:{self._cite(node.line)}"
            case Loop(Do() as head):
                yield f"{indent}for {head}:{self._cite(node.line)}"
            case Loop(test):
                yield f"{indent}while {test.text if test else True}:{self._cite(node.line)}"
            case Try(attempt):
                yield from (
                    f"{indent}try:",
                    *self.rows([*attempt], inner),
                    f"{indent}except ERRORS as error:",
                )
        yield from self.rows(node.body, inner)
        if isinstance(node, If) and len(node.otherwise) == 1 and isinstance(node.otherwise[0], If):
            yield from self._compound(node.otherwise[0], indent, "elif")
        elif node.otherwise:
            yield from (f"{indent}else:", *self.rows(node.otherwise, inner))

    def _cite(self, line: int) -> str:
        is_new, self._cited = line not in (0, self._cited), line or self._cited
        return f"  # {line}" * is_new
