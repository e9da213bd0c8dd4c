"""Writes a FOR loop as a sum and a test, which is always right, and then as `for` where that is too."""

import re
from collections.abc import Callable

from emu.applesoft.model import Site
from emu.applesoft.syntax import Number, UserFunction
from emu.applesoft.walk import constant, identity, nodes
from emu.porting.translate.code import Code, Level, Type, call, compared, truth_of
from emu.porting.translate.expressions import Expressions
from emu.porting.translate.graph import Block, Do, Function, Role, loop_of, ordered, sources_of
from emu.porting.translate.names import Names

_SHORTEST_PAUSE, _SECONDS_A_TURN = 50, 0.001  # of an empty loop


class Counting:
    def __init__(self, loop: Site, python: Expressions, names: Names) -> None:
        self._loop, self._python = loop, python
        counter, self._first, self._last, *step = loop.actions[0].arguments
        self._step = step[0] if step else Number(1.0, b"1", 0)
        self._counter = python.value(counter)
        kind = self._counter.type
        self._values = [
            python.stored(self._first, kind),
            python.value(self._last),
            python.stored(self._step, kind) if kind is Type.INT else python.value(self._step),
        ]
        reads = {identity(node) for node in nodes([self._first, self._last, self._step])}
        self._limit, self._stride = (
            value
            if constant(node) is not None
            else Code(names.fresh(f"{self._counter.text}_{word}"), value.type)
            for word, node, value in zip(
                ("limit", "step"), (self._last, self._step), self._values[1:], strict=True
            )
        )
        self._reads_its_counter = identity(counter) in reads or any(
            isinstance(it, UserFunction) for it in nodes([self._last, self._step])
        )
        self.opening: Block | None = None
        self.is_plain = False
        self._turns: list[Block] = []

    def start(self, has_a_next: bool) -> list[Do]:
        line, python = self._loop.line, self._python
        role = Role.PLAIN if python.has_effects(self._first) else Role.PURE
        first, counter = self._values[0].text, self._counter.text
        statements = [Do(first, line, role, (counter,))] * (first != counter)
        for kept, value, node in zip(
            (self._limit, self._stride), self._values[1:], (self._last, self._step), strict=True
        ):
            if kept is not value and (has_a_next or python.has_effects(node)):
                text = python.stored(node, value.type).text
                statements.append(Do(text, line, targets=(kept.text if has_a_next else "_",)))
        return statements

    def turn(self, site: Site, body: Block, after: Block) -> Block:
        """Make the block for a NEXT."""
        step, counter, limit = self._python.span(self._step), self._counter, self._limit
        if self._counter.type is Type.REAL and limit.type is Type.FLOAT:
            limit = call("Real", Type.REAL, limit)
        if step.low > 0 or step.high < 0:
            test = compared(counter.text, "<=" if step.low > 0 else ">=", limit.text)
        else:
            test = truth_of(call("goes_on", Type.INT, counter, limit, self._stride).text)
        self._turns.append(Block(site, [self._advance(site.line)], [body, after], test, test_line=site.line))
        return self._turns[-1]

    def _advance(self, line: int, role: Role = Role.PURE) -> Do:
        counter, stride = self._counter.text, self._stride
        if self._counter.type is Type.REAL:
            stride = call("Real", Type.REAL, stride) if stride.type is Type.FLOAT else stride
            return Do(f"Real({counter} + {stride.at(Level.PRODUCT)})", line, role, (counter,))
        is_down = stride.text.startswith("-")
        return Do(stride.text[is_down:], line, role, (counter,), "-=" if is_down else "+=")

    def make_for(self, function: Function, writes: Callable[[Block], set[str]]) -> None:
        """Use `for`, if the loop has one NEXT and nothing else changes its counter."""
        opening, sources = self.opening, sources_of(ordered(function.entry))
        if not (opening and self.is_plain and len(self._turns) == 1) or self._reads_its_counter:
            return
        (turn,), line, counter = self._turns, self._loop.line, self._counter.text
        inside = loop_of(opening, [turn], sources) - {opening, turn}
        if (
            not inside.isdisjoint([function.entry, turn.exits[1]])
            or any(counter in writes(block) for block in inside)
            or not (values := self._iterable())
        ):
            return
        first, last, step = (each.constant for each in self._values)
        if (
            not any(block.size for block in inside)
            and step == 1
            and None not in (first, last)
            and (turns := (last or 0) - (first or 0) + 1) >= _SHORTEST_PAUSE
        ):
            final = (
                str((last or 0) + 1) if self._counter.type is not Type.REAL else f"Real({(last or 0) + 1})"
            )
            opening.statements = [
                Do(f"time.sleep({turns * _SECONDS_A_TURN:g})", line),
                Do(final, line, Role.SPARE, (counter,)),
            ]
            opening.exits = turn.exits[1:]
            return
        if values.startswith("range("):
            _without_casts(counter, inside)
        opening.statements = opening.statements[-1:] if self._stride is not self._values[2] else []
        ending = Block(turn.site, [self._advance(turn.site.line, Role.SPARE)], turn.exits[1:])
        head = Block(
            self._loop, [], [opening.exits[0], ending], loop=Do(values, line, targets=(counter,), sign="in")
        )
        opening.exits, turn.statements, turn.test, turn.exits = [head], [], None, [head]

    def _iterable(self) -> str | None:
        python, (first, last, step), kind = self._python, self._values, self._counter.type
        if python.has_effects(self._step):
            return None
        if kind is Type.REAL:
            first = python.value(self._first)
        is_whole = kind is not Type.REAL and first.type is Type.INT and step.constant
        if is_whole and step.constant and (last.type is Type.INT or step.constant > 0):
            starts, ends, last = python.span(self._first), python.span(self._last), python.floor(self._last)
            if starts.low >= 0 and step.constant > 0 and not python.is_exact and last.level is Level.ATOM:
                last = last._replace(text=re.sub(r"^math\.floor", "int", last.text))
            is_sure = starts.high <= ends.low // 1 if step.constant > 0 else starts.low >= ends.high
            if is_sure or not python.has_effects(
                self._first
            ):  # a FOR runs once even if it starts past its limit
                last = last if is_sure else call("max" if step.constant > 0 else "min", Type.INT, first, last)
                bounds = [first, last.plus(1 if step.constant > 0 else -1), step]
                return call(
                    "range",
                    kind,
                    *bounds[first.constant == 0 and step.constant == 1 : 2 + (step.constant != 1)],
                ).text
        if kind is Type.INT and python.is_exact:
            return None
        return call("steps", kind, first, last, *[self._stride] * (step.constant != 1)).text


def _without_casts(counter: str, body: set[Block]) -> None:
    """Use a counter as a subscript just as it is, though elsewhere its variable may hold a fraction."""

    def plain(text: str) -> str:
        return text.replace(f"[int({counter})]", f"[{counter}]")

    for block in body:
        if any("[int(" in literal for literal in block.site.literals()):
            continue
        if test := block.test:
            block.test = test._replace(text=plain(test.text), opposite_text=plain(test.opposite_text))
        for each in block.statements:
            each.text, each.targets = plain(each.text), tuple(map(plain, each.targets))
            each.pieces = each.pieces and tuple(
                it if isinstance(it, str) else it._replace(text=plain(it.text)) for it in each.pieces
            )
