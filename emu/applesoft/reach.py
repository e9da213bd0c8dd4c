"""Follows the values that variables may hold through a program, to find the ways that it can never go.

`flow` lets every IF go both ways. This knows that after `IF X > 3 THEN END`, `IF X = 5` is false. What it
rules out cannot happen. What it keeps may be impossible all the same, for a reason that it does not see.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

from emu.applesoft import spans
from emu.applesoft.errors import BasicError
from emu.applesoft.flow import Flow, Routine
from emu.applesoft.memory import INPUT_BUFFER, MEMORY_TOP, PROGRAM, PROGRAM_START, RND_SEED
from emu.applesoft.model import END, Program, Site, Way
from emu.applesoft.names import Kind
from emu.applesoft.numerals import scan_number
from emu.applesoft.spans import ANY, ZERO, Span
from emu.applesoft.syntax import (
    EQUAL,
    GREATER,
    LESS,
    Action,
    Fault,
    Node,
    Variable,
    children,
    is_string,
    kind_of_target,
)
from emu.applesoft.values import DIGIT, Facts, Values, merged
from emu.applesoft.walk import Identity, identity, nodes

_GROWTHS = 6  # of what one statement assigns, after which it is taken to have no limit
_REVISIONS = 80  # of what is known at one statement, after which what still changes is forgotten
_MONITOR = 0xF800


def _addresses(*pieces: tuple[int, int]) -> Span:
    return spans.span([(low - wrap, high - wrap) for low, high in pieces for wrap in (0.0, 65536.0)], True)


# Where a POKE or a CALL cannot touch the variables or the program.
_HARMLESS = {
    "POKE": _addresses(
        (0, PROGRAM - 1), (RND_SEED, 255), (INPUT_BUFFER, PROGRAM_START - 2), (MEMORY_TOP, 65535)
    ),
    "CALL": _addresses((_MONITOR, 0xFDFF)),
}


class Reach:
    """
    >>> from emu.applesoft.tokens import Line, tokenize
    >>> lines = [b"D = INT (RND (1) * 6) + 1", b"IF D < 7 THEN END", b"PRINT"]
    >>> Reach(Program(Line(n, tokenize(text)) for n, text in enumerate(lines, 1))).lines
    [1, 2]
    """

    def __init__(self, program: Program) -> None:
        self.program, self.flow, self.values = program, Flow(program), Values(program)
        self.facts: dict[Site, Facts] = {}  # that hold whenever a statement begins; for those that can
        self.ways: set[Way] = set()  # that it can go; a GOSUB also leads to where it comes back
        self._assigned: dict[object, Span] = {}
        self._changes = Counter[object]()
        self._returned: dict[Routine, Facts] = {}
        self._wild: set[Site] = set()  # these may change any variable
        self._usr_callers = {site for site in self.flow.reachable if site.calls("USR")}
        self._is_blind = any(site.verb == "RESUME" for site in self.flow.reachable)
        self._start = self._unset()
        self._data = _numbers_in_data(program)
        self._waiting: list[int] = []
        self._source = END  # the address of the statement that is being followed
        self._arrive(program.first, self._start)
        settled = None
        while settled != (settled := (dict(self._assigned), dict(self.values.ever), len(self._wild))):
            self._sets = cache(self._set_by)
            self._waiting = sorted(site.address for site in self.facts)
            while self._waiting:
                self._visit(program[heappop(self._waiting)])
        self.lines = program.lines_at(site.address for site in self.facts)

    def value(self, node: Node, site: Site) -> Span:
        """Say what an expression may be when a statement begins."""
        return self.values.of(node, site, self.facts.get(site, {}))

    def _unset(self) -> Facts:
        named = ((node, site) for site in self.program.values() for node in site.nodes())
        terms = (self.values.term(node, site) for node, site in named if isinstance(node, Variable))
        return {term: ZERO for term in terms if term is not None}

    def _arrive(self, address: int | None, facts: Facts) -> None:
        self.ways.add((self._source, address or END))
        if not (site := self.program.get(address or END)):
            return
        old = self.facts.get(site)
        new = {} if self._is_blind else facts if old is None else merged([old, facts])
        if new != old:
            self._changes[site] += 1
            if old and self._changes[site] > _REVISIONS:
                new = {term: known for term, known in new.items() if known == old[term]}
            self.facts[site] = new
            if site.address not in self._waiting:
                heappush(self._waiting, site.address)

    def _visit(self, site: Site) -> None:
        facts, self._source = self.facts[site], site.address
        if site in self._usr_callers:
            facts = self._run_wild(site)
        if site.is_decision:
            for address, case in self._decide(site, facts):
                if site.verb == "ON GOSUB" and address in site.jumps:
                    self._call(site, address, case)
                if site.verb != "ON GOSUB" or address == site.onward:
                    self._arrive(address, case)
            return
        for action in site.actions:
            if action.verb != "DEF" and any(isinstance(node, Fault) for node in nodes(action.arguments)):
                return
            if (after := self._act(site, action, facts)) is None:
                return
            facts = after
        if site.verb == "GOSUB":
            self._call(site, site.jumps[0], facts)
        elif site.verb == "RETURN":
            self._return(site, facts)
        else:
            for address in site.jumps or [self.program.first] * (site.verb == "RUN"):
                self._arrive(address, {} if site.verb == "ONERR" else facts)
            self._arrive(site.onward, facts)

    def _decide(self, site: Site, facts: Facts) -> Iterator[tuple[int | None, Facts]]:
        test = site.actions[0].arguments[0]
        if any(isinstance(node, Fault) for node in nodes([test])):
            return
        if site.verb == "IF":
            for truth, address in ((1, site.onward), (0, site.otherwise)):
                yield from ((address, case) for case in self.values.given(test, truth, site, facts))
            return
        (selector,) = children(test)
        choice, is_whole = self.values.of(test, site, facts), self.values.of(selector, site, facts).is_whole
        exits = [(address, spans.exactly(number)) for number, address in enumerate(site.jumps, 1) if address]
        for to, numbers in (*exits, (site.onward, spans.span([(0.0, 0.0), (len(site.jumps) + 1.0, 255.0)]))):
            if (chosen := spans.overlap(choice, numbers)).pieces:
                yield to, self.values.narrowed(selector, chosen, site, facts) if is_whole else facts

    def _act(self, site: Site, action: Action, facts: Facts) -> Facts | None:
        verb, arguments = action.verb, action.arguments
        if verb in ("LET", "FOR"):
            facts = self._set(site, arguments[0], self.values.of(arguments[1], site, facts), facts)
            for part, node in zip(("limit", "step"), arguments[2:], strict=False):
                self._grown((site, part), spans.stored(self.values.of(node, site, facts)))
        elif verb == "GET" and is_string(arguments[0]):
            facts = self.values.of_a_key(arguments[0], site, self._set(site, arguments[0], ANY, facts))
        elif verb == "GET":
            facts = self._set(site, arguments[0], DIGIT, facts)
        elif verb in ("REPLY", "READ"):
            is_data = verb == "READ" and not is_string(arguments[0])
            facts = self._set(site, arguments[0], self._data if is_data else ANY, facts)
        elif verb == "NEXT":
            return self._next(site, action, facts)
        elif verb in ("CLEAR", "RUN"):
            return self._start
        elif verb in ("&", "RECALL") or (verb in _HARMLESS and not self._is_harmless(site, action, facts)):
            return self._run_wild(site)
        return facts

    def _is_harmless(self, site: Site, action: Action, facts: Facts) -> bool:
        addresses = self.values.of(action.arguments[0], site, facts)
        return spans.overlap(addresses, _HARMLESS[action.verb]) == addresses

    def _run_wild(self, site: Site) -> Facts:
        self._wild.add(site)
        self.values.ever = defaultdict(lambda: ANY)
        return {}

    def _set(self, site: Site, target: Node, values: Span, facts: Facts, slot: object = None) -> Facts:
        values = spans.stored(values)
        if kind_of_target(target) is Kind.INTEGER:
            values = spans.result_of("INT", values)
        return self._put(site, target, self._grown(slot or id(target), values), facts)

    def _put(self, site: Site, target: Node, values: Span, facts: Facts) -> Facts:
        if name := identity(target):
            self.values.ever[name] = spans.union(self.values.ever[name], values)
        return self.values.assigned(target, values, site, facts)

    def _grown(self, slot: object, values: Span) -> Span:
        """Add to the values that one assignment has given, and return them all."""
        old = self._assigned.setdefault(slot, values)
        if (new := spans.union(old, values)) != old:
            self._changes[slot] += 1
            self._assigned[slot] = spans.widened(old, new) if self._changes[slot] > _GROWTHS else new
        return self._assigned[slot]

    def _next(self, site: Site, action: Action, facts: Facts) -> Facts | None:
        ended = []
        for loop in sorted(filter(None, self.flow.loops[site]), key=lambda loop: loop.address):
            counter, limit = loop.actions[0].arguments[0], self._assigned.get((loop, "limit"))
            if not limit or any(identity(named) != identity(counter) for named in action.arguments):
                continue
            step = self._assigned.get((loop, "step"), spans.exactly(1))
            stepped = spans.stored(spans.calculated("+", step, self.values.of(counter, loop, facts)))
            beyond = GREATER if step.low > 0 else LESS if step.high < 0 else 0
            further = self._grown((site, loop), stepped)
            again = spans.satisfying(further, LESS + EQUAL + GREATER - beyond, limit)
            if again.pieces:
                self._arrive(loop.onward, self._put(loop, counter, again, facts))
            if (over := spans.satisfying(stepped, beyond, limit) if beyond else stepped).pieces:
                ended.append(self._set(loop, counter, over, facts, (site, loop, "over")))
        return merged(ended) if ended else None

    def _call(self, site: Site, address: int | None, facts: Facts) -> None:
        if not address:
            return
        self._arrive(address, facts)
        routine = self.flow.routines[self.program[address]]
        if (returned := self._returned.get(routine)) is not None:
            changed, reads = self._sets(routine), self.values.reads
            if changed is not None:
                returned = returned | {term: facts[term] for term in facts if changed.isdisjoint(reads[term])}
            self._arrive(site.onward, returned)

    def _return(self, site: Site, facts: Facts) -> None:
        for routine in self.flow.routines.values():
            if site in routine.sites:
                old = self._returned.get(routine)
                self._returned[routine] = new = facts if old is None else merged([old, facts])
                for _, call in routine.callers if new != old else ():
                    if call in self.facts and call.address not in self._waiting:
                        heappush(self._waiting, call.address)

    def _set_by(self, routine: Routine) -> set[Identity] | None:
        """List what a subroutine may change, or return None if that is anything."""
        routines = [routine]
        for each in routines:
            routines += {it for site in each.sites for it in self.flow.callees(site)}.difference(routines)
        sites = {site for each in routines for site in each.sites}
        if any(site in self._wild or site.verb in ("CLEAR", "RUN") for site in sites):
            return None
        return {use.identity for site in sites for use in site.uses() if use.role == "set"}


def _numbers_in_data(program: Program) -> Span:
    items = (item for site in program.values() if site.verb == "DATA" for item in site.literals())
    try:
        return spans.exactly(*{scan_number(item.encode() + b"\0", 0)[0] for item in items} or [0])
    except BasicError:
        return ANY
