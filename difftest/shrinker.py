"""Cuts a program down for as long as it still shows a fault."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from difftest.program import Line, Program, statements, words

_JUMP = re.compile(r"(?:GOTO|GOSUB|THEN|RUN) *[\d,]+")
_LONGEST_PHRASE = 6  # words


def shrink(program: Program, shows_fault: Callable[[Program], bool]) -> Program:
    """Return a program that shows the fault, and that no one cut would leave showing it."""
    shows_fault = cache(shows_fault)
    while True:
        before = program
        for cuts in (_fewer_lines, _fewer_keys, _fewer_statements, _fewer_words):
            program = _cut(program, cuts, shows_fault)
        if program == before:
            return program


def _cut(
    program: Program, cuts: Callable[[Program], Iterator[Program]], shows_fault: Callable[[Program], bool]
) -> Program:
    """Try each cut in turn. After one that works, carry on from there: those before it have just failed."""
    place, candidates = 0, list(cuts(program))
    while place < len(candidates):
        if shows_fault(candidates[place]):
            program = candidates[place]
            candidates = list(cuts(program))
        else:
            place += 1
    return program


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """Yield the whole, its halves, its quarters and so on, each from the end."""
    size = length
    while size:
        yield from ((max(stop - size, 0), stop) for stop in range(length, 0, -size))
        size //= 2


def _fewer_lines(program: Program) -> Iterator[Program]:
    lines = program.lines
    for start, stop in _spans(len(lines)):
        if kept := lines[:start] + lines[stop:]:
            gone = {str(line.number) for line in lines[start:stop]}
            heir = str(kept[min(start, len(kept) - 1)].number)
            yield program._replace(lines=tuple(_redirected(line, gone, heir) for line in kept))


def _redirected(line: Line, gone: set[str], heir: str) -> Line:
    def redirect(jump: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda target: heir if target[0] in gone else target[0], jump[0])

    return line._replace(text=_JUMP.sub(redirect, line.text))


def _fewer_keys(program: Program) -> Iterator[Program]:
    if program.seed is not None:
        yield program._replace(seed=None)
    for start, stop in _spans(len(program.keys)):
        yield program._replace(keys=program.keys[:start] + program.keys[stop:])
    typed = program.typed.splitlines(keepends=True)
    for start, stop in _spans(len(typed)):
        yield program._replace(typed="".join(typed[:start] + typed[stop:]))


def _fewer_statements(program: Program) -> Iterator[Program]:
    for index, line in enumerate(program.lines):
        parts = statements(line.text)
        for place in range(len(parts) if len(parts) > 1 else 0):
            yield program.with_text(index, ": ".join(parts[:place] + parts[place + 1 :]))


def _fewer_words(program: Program) -> Iterator[Program]:
    for index, line in enumerate(program.lines):
        parts = statements(line.text)
        for place, statement in enumerate(parts):
            for shorter in _shorter_statements(statement):
                if text := ": ".join([*parts[:place], shorter, *parts[place + 1 :]]).strip():
                    yield program.with_text(index, text)


def _shorter_statements(statement: str) -> Iterator[str]:
    """Yield the statement with a phrase taken out, or a call or bracket replaced by 1 or its contents."""
    found = words(statement)
    opened = []
    for place, word in enumerate(found):
        if word[0] == "(":
            opened.append(place)
        elif word[0] == ")" and opened:
            bracket = opened.pop()
            inside = statement[found[bracket].end() : word.start()]
            for first, stand_in in product(found[max(bracket - 1, 0) : bracket + 1], ("1", inside)):
                yield statement[: first.start()] + stand_in + statement[word.end() :]
    for size in range(_LONGEST_PHRASE, 0, -1):
        for first, last in zip(found, found[size - 1 :], strict=False):
            phrase = statement[first.start() : last.end()]
            if size == 1 or phrase.count("(") == phrase.count(")"):
                yield statement[: first.start()] + statement[last.end() :]
