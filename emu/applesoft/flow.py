"""Follows a program without running it, to find its subroutines, its FOR loops and what RUN can reach.

Every IF and ON may go any way, and a statement with a mistake goes on as if it had been mended. So what is
left out can never run, short of machine code, and what is kept may.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from emu.applesoft.model import Program, Site
from emu.applesoft.syntax import Action, Variable

_CALLS = ("GOSUB", "ON GOSUB")

Loops = set[Site | None]  # the FORs that may be the innermost open loop; None if there may be none


@dataclass(eq=False)
class Routine:
    """What may run from the program's start, or from a GOSUB's target, without counting deeper GOSUBs."""

    entry: Site
    sites: set[Site] = field(default_factory=set)
    returns: bool = False
    pops: set[Site] = field(default_factory=set)  # what follows each goes on in the caller
    callers: "set[tuple[Routine, Site]]" = field(default_factory=set, repr=False)


class Flow:
    """The flow graph of a program. Sites may belong to several routines, as when one runs on into another."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.routines: dict[Site, Routine] = {}  # by their entries; the first is the main program
        self.handlers: set[Site] = set()  # that ONERR names
        self._waiting: list[tuple[Routine, Site]] = []
        if program:
            self._routine_at(program[program.first])
        while self._waiting:
            routine, site = self._waiting.pop()
            if site not in routine.sites:
                routine.sites.add(site)
                self._visit(routine, site)
        self.reachable = {site for routine in self.routines.values() for site in routine.sites}

    @property
    def reachable_lines(self) -> set[int]:
        return {site.line for site in self.reachable}

    def callees(self, site: Site) -> list[Routine]:
        """List the subroutines that a reachable site may call."""
        return [self.routines[entry] for entry in self._at(*site.jumps)] if site.verb in _CALLS else []

    def successors(self, site: Site) -> list[Site]:
        """List what may follow a reachable site in its routine, leaving out errors and a NEXT's way back."""
        if site.verb not in _CALLS:
            return self._at(site.onward) if site.verb == "ONERR" else self._at(*site.exits)
        callees = self.callees(site)
        comes_back = site.verb != "GOSUB" or not callees or any(callee.returns for callee in callees)
        escapes = sorted(pop.onward for callee in callees for pop in callee.pops if pop.onward)
        return self._at(site.onward if comes_back else None, *escapes)

    @cached_property
    def loops(self) -> dict[Site, Loops]:
        """For each NEXT that can be reached, the FORs that it may go back to. None is NEXT WITHOUT FOR."""
        return _LoopFinder(self).closed

    def _at(self, *addresses: int | None) -> list[Site]:
        return [self._program[address] for address in dict.fromkeys(addresses) if address]

    def _routine_at(self, entry: Site) -> Routine:
        if entry not in self.routines:
            routine = self.routines[entry] = Routine(entry)
            self._waiting += [(routine, start) for start in (entry, *self.handlers)]
        return self.routines[entry]

    def _visit(self, routine: Routine, site: Site) -> None:
        if site.verb in _CALLS:
            for entry in self._at(*site.jumps):
                self._routine_at(entry).callers.add((routine, site))
        elif site.verb == "ONERR":  # an error keeps the open GOSUBs, so a handler may run in any routine
            self.handlers.update(handlers := self._at(*site.jumps))
            self._waiting += [(each, handler) for each in self.routines.values() for handler in handlers]
        elif site.verb == "POP" or (site.verb == "RETURN" and not routine.returns):
            routine.returns |= site.verb == "RETURN"
            routine.pops |= {site} if site.verb == "POP" else set()
            self._waiting += [(it, then) for it, call in routine.callers for then in self.successors(call)]
        if site.verb != "POP" or routine.entry.address == self._program.first:
            self._waiting += [(routine, following) for following in self.successors(site)]


class _LoopFinder:
    """Matches each NEXT with its FORs, by carrying the innermost open loop along every path."""

    def __init__(self, flow: Flow) -> None:
        self.closed: dict[Site, Loops] = defaultdict(set)
        self._outer: dict[Site, Loops] = defaultdict(set)  # for each FOR, the loops that it may lie in
        innermost: dict[Site, Loops] = defaultdict(set, {entry: {None} for entry in flow.routines})
        sites, size = sorted(flow.reachable, key=lambda site: site.address), -1
        while size < (size := sum(map(len, [*innermost.values(), *self._outer.values()]))):
            anywhere = set[Site | None]().union(*innermost.values())
            for handler in flow.handlers:
                innermost[handler] |= anywhere
            waiting = sites[::-1]
            while waiting:
                site = waiting.pop()
                after = self._after(site, innermost[site])
                for following in flow.successors(site) if site.verb != "POP" else ():
                    if not after <= innermost[following]:
                        innermost[following] |= after
                        waiting.append(following)

    def _after(self, site: Site, innermost: Loops) -> Loops:
        if site.verb == "FOR" and innermost:
            key = _counter(site.actions[0])
            for loop in innermost:  # a FOR first closes any open loop on the same variable
                for found in self._search({loop}, key):
                    self._outer[site] |= self._outer[found] if found else {loop}
            return {site}
        for action in site.actions if site.verb == "NEXT" else ():
            self.closed[site] |= (loops := set(self._search(innermost, _counter(action))))
            innermost = {outer for loop in loops if loop for outer in self._outer[loop]}
        return innermost

    def _search(self, innermost: Loops, key: int | None) -> Iterator[Site | None]:
        """Go outwards to the loops on a variable, or to the innermost if none is named."""
        passed = list(innermost)
        for loop in passed:
            if loop is None or key in (None, _counter(loop.actions[0])):
                yield loop
            else:
                passed += self._outer[loop].difference(passed)


def _counter(action: Action) -> int | None:
    return next((node.key for node in action.arguments[:1] if isinstance(node, Variable)), None)
