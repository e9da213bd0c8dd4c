"""Decides where each variable lives: in one function, passed between functions, or shared by them all."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from emu.porting.translate.graph import Block, Do, Function, Role, ordered, sources_of

_MOST_PARAMETERS, _MOST_RESULTS = 6, 2


@lru_cache(maxsize=4096)
def names_in(expression: str) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name))


class Scopes:
    def __init__(self, functions: Sequence[Function], variables: set[str]) -> None:
        """The first function is the main one."""
        self._functions, self._variables = functions, variables
        self._changes: dict[Function, set[str]] = {
            function: set() for function in functions
        }  # with its callees
        while self._changes != (
            changes := {it: set[str]().union(*map(self.writes, ordered(it.entry))) for it in functions}
        ):
            self._changes = changes
        self.shared: set[str] = set()

    def writes(self, block: Block) -> set[str]:
        return {name for statement in _statements(block) for name in self._written(statement)}

    def _written(self, statement: Do) -> set[str]:
        if statement.role is Role.CLEAR:
            return self._variables
        return (
            self._changes[statement.callee]
            if statement.callee
            else self._variables.intersection(statement.targets)
        )

    def _read(self, statement: Do) -> set[str]:
        if statement.callee or statement.is_comment:
            return self._needs[statement.callee] if statement.callee else set()
        places = (
            it for it in statement.targets if it not in self._variables or statement.sign not in ("=", "in")
        )
        return {name for text in (statement.text, *places) for name in names_in(text)} & self._variables

    def settle(self, always_shared: set[str], arrays: set[str], zero: Callable[[str], Do]) -> None:
        """Give the functions their parameters and results, and finish the statements that depend on those."""
        self._needs: dict[Function, set[str]] = {function: set() for function in self._functions}
        self._gives: dict[Function, set[str]] = {function: set() for function in self._functions}
        size = -1
        while size != (size := sum(map(len, [*self._needs.values(), *self._gives.values()]))):
            self._live = {block: live for it in self._functions for block, live in self._liveness(it).items()}
        self._share(always_shared, arrays)
        for function in self._functions[1:]:
            function.parameters = sorted(self._needs[function] - self.shared)
            function.results = sorted(self._gives[function] - self.shared)
        main = self._functions[0]
        main.entry.statements[:0] = map(zero, sorted(self._needs[main] - self.shared))
        for function in self._functions:
            self._finish(function, zero)

    def _liveness(self, function: Function) -> dict[Block, set[str]]:
        """Find the variables whose values may be read later, at the start of each block."""
        waiting = ordered(function.entry)
        sources, live = sources_of(waiting), {block: set[str]() for block in waiting}
        while waiting:
            block = waiting.pop()
            *_, (_, before) = self._backwards(function, block, live)
            if before != live[block]:
                live[block] = before
                waiting += [each for each in sources[block] if each not in waiting]
        self._needs[function] |= live[function.entry]
        return live

    def _backwards(
        self, function: Function, block: Block, live: dict[Block, set[str]]
    ) -> Iterator[tuple[Do | None, set[str]]]:
        """Yield each statement from the last, with the variables live after it. End with those before all."""
        now = set[str]().union(*(live[each] for each in block.exits))
        now |= names_in(block.test.text) & self._variables if block.test else set()
        trapped = live[block.exits[1]] if block.attempt else set()
        for count, statement in enumerate(reversed(_statements(block))):
            if statement.role is Role.RETURN:
                now = set(self._gives[function])
            yield statement, now
            written = self._written(statement)
            if statement.callee:
                self._gives[statement.callee] |= written & now
            if statement.role is not Role.SPARE or written & now or not written:
                now = now - written | self._read(statement)
            now = now | trapped if count < len(block.attempt or ()) else now
        yield None, now

    def _share(self, always_shared: set[str], arrays: set[str]) -> None:
        routines = self._functions[1:]
        passed = Counter(name for it in routines for name in self._needs[it] | self._gives[it])
        self.shared = always_shared | (arrays & passed.keys())
        for function in routines:
            counters = {block.loop.targets[0] for block in ordered(function.entry) if block.loop}
            self.shared |= counters & self._needs[function]  # a parameter should not be a loop's counter too
            limits = (
                (self._gives[function], 0 if function.outcomes else _MOST_RESULTS),
                (self._needs[function], _MOST_PARAMETERS),
            )
            for names, most in limits:
                ranked = sorted(names - self.shared, key=lambda name: (passed[name], name))
                self.shared.update(ranked[most:])

    def _finish(self, function: Function, zero: Callable[[str], Do]) -> None:
        blocks = ordered(function.entry)
        for block in blocks:
            replaced: dict[Do, list[Do]] = {}
            for statement, live in list(self._backwards(function, block, self._live)):
                if statement and statement.role is Role.CLEAR:
                    replaced[statement] = list(map(zero, sorted(live)))
                elif statement and statement.role is Role.SPARE and not self._written(statement) & live:
                    replaced[statement] = [] if self._written(statement) else [statement]
                elif statement and statement is block.loop and not self._written(statement) & live:
                    statement.targets = ("_",)
                    statement.text = re.sub(
                        r"^range\(1, (\d+)\)$", lambda it: f"range({int(it[1]) - 1})", statement.text
                    )
                    statement.text = re.sub(r"^range\(1, (.*) \+ 1\)$", r"range(\1)", statement.text)
            block.statements = [new for old in block.statements for new in replaced.get(old, [old])]
            for statement in _statements(block):
                self._complete(statement, function)
        while self._drop_unread(function, blocks):
            pass

    def _complete(self, statement: Do, function: Function) -> None:
        if callee := statement.callee:
            statement.text = f"{callee.name}({', '.join(callee.parameters)})"
            statement.targets += tuple(callee.results)
            statement.callee = None
        elif statement.role is Role.RETURN:
            statement.text = f"return {statement.text or ', '.join(function.results)}".strip()

    def _drop_unread(self, function: Function, blocks: list[Block]) -> bool:
        """Stop setting the variables that a function never reads. Say whether there were any."""
        statements = [each for block in blocks for each in _statements(block) if not each.is_comment]
        texts = [each.text.removeprefix("return").strip() for each in statements]
        texts += [it for each in statements for it in each.targets if not it.isidentifier() and ":" not in it]
        texts += [block.test.text for block in blocks if block.test]
        unread = self._variables - self.shared - {name for text in texts for name in names_in(text)}
        idle = [each for each in statements if unread.intersection(each.targets)]
        for statement in idle:
            statement.targets = tuple("_" if each in unread else each for each in statement.targets)
            if statement.sign != "in" and {*statement.targets} == {"_"}:
                statement.targets, statement.sign = (
                    ("_",) * (not statement.text.endswith(")") or statement.sign != "="),
                    "=",
                )
        for block in blocks:
            block.statements = [
                it for it in block.statements if not (it in idle and it.role in (Role.PURE, Role.SPARE))
            ]
        return bool(idle)

    def declared_in(self, function: Function) -> list[str]:
        """List the shared variables that a function assigns to."""
        targets = (
            name for block in ordered(function.entry) for each in _statements(block) for name in each.targets
        )
        return sorted(self.shared.intersection(targets))


def _statements(block: Block) -> list[Do]:
    return [*block.statements, *(block.attempt or ()), *filter(None, [block.loop])]
