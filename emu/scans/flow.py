"""Works out where a program can go, and where a variable can hold a value that it was given on purpose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from emu.applesoft.syntax import Action
from emu.scans.facts import Facts
from emu.scans.source import LEAVES_THE_LINE, SourceLine
from emu.scans.trees import SETS_ITS_FIRST, is_variable, targets

_DEEPEST_LOOP = 3  # counted within the variable's own; deeper ones are rare, and each depth costs time


class _State(NamedTuple):
    step: int
    counting: bool  # the value is a FOR's, and means nothing once its loop is over
    loops: int = 0  # opened since
    called: bool = False  # in a subroutine that was entered since


def reachable_lines(lines: Sequence[SourceLine]) -> set[int]:
    """Find the numbers of the lines that RUN may come to."""
    indexes = {line.number: index for index, line in enumerate(lines)}
    reached, waiting = set(), [0]
    while waiting:
        if (index := waiting.pop()) in reached or index == len(lines):
            continue
        reached.add(index)
        actions = [action for statement in lines[index].live_statements for action in statement.actions]
        numbers = (number for action in actions for number in targets(action))
        waiting += [indexes[number] for number in numbers if number in indexes]
        verbs = {action.verb for action in actions}
        if "IF" in verbs or verbs.isdisjoint(LEAVES_THE_LINE):
            waiting.append(index + 1)
    return {lines[index].number for index in reached}


class Flow:
    def __init__(self, facts: Facts) -> None:
        self._steps = [(line.number, action) for line, _, action in facts.steps]
        self._starts: dict[int, int] = {}
        self._ends = {number: index + 1 for index, (number, _) in enumerate(self._steps)}
        following = len(self._steps)
        firsts = {number: index for index, (number, _) in reversed(list(enumerate(self._steps)))}
        for line in reversed(facts.lines):
            following = self._starts[line.number] = firsts.get(line.number, following)

    def without_value(self, key: int) -> Iterator[tuple[int, Action]]:
        """Find the actions, with their line numbers, that no assignment to a simple variable can lead to."""
        waiting = [
            _State(index + 1, action.verb == "FOR")
            for index, (_, action) in enumerate(self._steps)
            if action.verb in SETS_ITS_FIRST and _names(action, key)
        ]
        waiting += [
            _State(step, False)
            for _, action in self._steps
            if action.verb == "ONERR"
            for step in self._targets(action)
        ]
        seen: set[_State] = set()
        spread: set[tuple[str, bool]] = set()
        while waiting:
            if (state := waiting.pop()) not in seen and state.step < len(self._steps):
                seen.add(state)
                waiting += self._after(state, key, spread)
        reached = {state.step for state in seen}
        return (step for index, step in enumerate(self._steps) if index not in reached)

    def _targets(self, action: Action) -> list[int]:
        return [self._starts[number] for number in targets(action) if number in self._starts]

    def _after(self, state: _State, key: int, spread: set[tuple[str, bool]]) -> Iterator[_State]:
        number, action = self._steps[state.step]
        verb, onward = action.verb, state._replace(step=state.step + 1)
        for step in self._targets(action):
            yield state._replace(step=step, called=state.called or "GOSUB" in verb)
        if verb == "IF":
            yield state._replace(step=self._ends[number])
        elif verb == "FOR" and state.counting:
            if _names(action, key):
                return
            is_counted = state.loops < _DEEPEST_LOOP
            onward = onward._replace(loops=state.loops + is_counted, counting=is_counted)
        elif verb == "NEXT" and state.counting and _closes(action, key, state.loops):
            return
        elif verb == "NEXT" and state.loops:
            onward = onward._replace(loops=state.loops - 1)
        elif verb == "NEXT":
            yield from self._after_each("FOR", state.counting, spread)
        elif verb == "RETURN" and not state.called:
            yield from self._after_each("GOSUB", state.counting, spread)
        if verb not in LEAVES_THE_LINE:
            yield onward

    def _after_each(self, verb: str, counting: bool, spread: set[tuple[str, bool]]) -> Iterator[_State]:
        """Go on after every FOR or every GOSUB, since NEXT or RETURN may lead to any. Once is enough."""
        if (verb, counting) not in spread:
            spread.add((verb, counting))
            places = (index for index, (_, action) in enumerate(self._steps) if verb in action.verb)
            yield from (_State(index + 1, counting) for index in places)


def _closes(action: Action, key: int, inner_loops: int) -> bool:
    return _names(action, key) if action.arguments else not inner_loops


def _names(action: Action, key: int) -> bool:
    return any(is_variable(node, key) for node in action.arguments[:1])
