"""Decides which statements belong to which subroutine, and where each may jump out to."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from emu.applesoft.model import END, Site
from emu.applesoft.reach import Reach
from emu.applesoft.syntax import Binary, Element, Fault, Function, UserFunction, is_string
from emu.porting.translate.loops import Loops

_SMALL_ENDING = 3  # statements, which are copied into a subroutine that jumps to them
_CALLS = ("GOSUB", "ON GOSUB")
_WAYS_BACK = ("RETURN", "POP", "RESUME")
_SAFE_FUNCTIONS = ("INT", "ABS", "SGN", "LEN", "RND", "STR$", "VAL", "PEEK", "POS")


class Routines:
    def __init__(self, reach: Reach) -> None:
        self._program, self._flow = reach.program, reach.flow
        self.ways: dict[Site, list[int]] = {site: [] for site in reach.facts}
        for source, target in sorted(reach.ways):
            if source != END:
                self.ways[self._program[source]].append(target)
        self.handlers = sorted(self._flow.handlers & reach.facts.keys(), key=lambda site: site.address)
        self.guarded = {
            site for site in self._armed() if may_fail(site) or _may_print_a_command(site)
        }  # an error in these may be trapped
        self.main = self._program[self._program.first]
        self._main_sites = self._closure([self.main])
        self._after = cache(lambda site: self._closure([site]))
        self._loops_from = cache(lambda site: Loops(site, self._program, self.following, self.on_error))
        self.is_an_exit = cache(self._is_an_exit)
        self.exits: dict[Site, list[Site]] = {}  # for each subroutine's entry, where it may jump out to
        self._find_exits()

    def callees(self, site: Site) -> list[Site]:
        """List the subroutines that a statement may call."""
        called = (
            (at for at in dict.fromkeys(site.jumps) if at in self.ways[site]) if site.verb in _CALLS else ()
        )
        return self._sites(called)

    def following(self, site: Site) -> list[Site]:
        """List what may come next in the same function, leaving out a NEXT's way back."""
        if site.verb in ("POP", "RETURN"):
            return []
        ways = self.ways[site]
        if site.verb in (*_CALLS, "NEXT", "ONERR"):
            ways = [at for at in ways if at == site.onward]
        pops = (
            pop.onward
            for entry in self.callees(site)
            for pop in self._flow.routines[entry].pops
            if pop in self.ways
        )
        return self._sites([*ways, *sorted(filter(None, pops))])

    def runs_next(self, site: Site) -> list[Site]:
        """List what may run straight after a statement, in any function."""
        calls = (call for it in self._flow.routines.values() if site in it.sites for _, call in it.callers)
        ways = [call.onward for call in calls] if site.verb == "RETURN" else self.ways[site]
        return self._sites(at for at in ways if site.verb != "GOSUB" or at in site.jumps)

    def can_return(self, entry: Site) -> bool:
        return any(site.verb == "RETURN" for site in self._after(entry))

    def is_a_tail_call(self, entry: Site, source: Site, target: Site) -> bool:
        """Say whether one subroutine runs on into another, which it may as well call."""
        if target not in self.exits or target is entry or self._flow.routines[target].pops:
            return False
        after = self._after(target)
        has_resume = any(site.verb == "RESUME" for site in after)
        return not ({source, entry} & after or has_resume) and self._stands_alone(target)

    def _is_an_exit(self, site: Site) -> bool:
        """Say whether a jump here leaves every open subroutine for good, and goes on in the main program."""
        if site not in self._main_sites:
            return False
        after = self._after(site)
        returns = any(each.verb in _WAYS_BACK for each in after)
        return len(after) > _SMALL_ENDING and not returns and self._stands_alone(site)

    def is_an_ending(self, site: Site) -> bool:
        """Say whether the main program goes from here to its end, and never comes back."""
        found = set(waiting := [site])
        for each in waiting:
            onward = {*self.next_in_a_function(each), *self.on_error(each)}
            if site in onward:
                return False
            waiting += onward - found
            found |= onward
        return self.is_an_exit(site) and 2 * len(found) < len(self._main_sites)

    def _stands_alone(self, site: Site) -> bool:
        """Say whether the loops that are open before a statement make no difference to what follows it.

        They do if a NEXT needs one, or if a FOR has one's counter, and so closes the loops around itself.
        """
        loops = self._loops_from(site)
        entries = (entry for entry, routine in self._flow.routines.items() if site in routine.sites)
        outer = (self._loops_from(entry).counters_at[site] for entry in entries if entry in self.ways)
        return not loops.may_fail and all(map(loops.nested.isdisjoint, outer))

    def on_error(self, site: Site) -> list[Site]:
        return self.handlers if site in self.guarded else []

    def _find_exits(self) -> None:
        entries = [entry for site in self.ways for entry in self.callees(site) if not self.is_an_exit(entry)]
        self.exits = {entry: [] for entry in entries}
        while self.exits != (exits := {entry: self._exits_of(entry) for entry in self.exits}):
            self.exits = exits

    def _exits_of(self, entry: Site) -> list[Site]:
        body, exits = {entry: None}, set[Site]()
        for site in (waiting := [entry]):
            exits.update(self._sites([site.onward] if site.verb == "POP" else []))
            for target in (*self.next_in_a_function(site), *self.on_error(site)):
                if self.is_an_exit(target):
                    exits.add(target)
                elif target not in body:
                    body[target] = None
                    waiting.append(target)
        return sorted(exits, key=lambda site: site.address)

    def next_in_a_function(self, site: Site) -> list[Site]:
        """Do as `following` does, but take in the jumps out of the subroutines that are called."""
        return list(dict.fromkeys([*self.following(site), *self.jumps_out(site)]))

    def jumps_out(self, site: Site) -> list[Site]:
        """List where the subroutines that a statement calls may go, never to return."""
        return [
            it for entry in self.callees(site) for it in self.exits.get(entry, [entry]) if self.is_an_exit(it)
        ]

    def _closure(self, starts: Iterable[Site]) -> set[Site]:
        found = set(waiting := list(starts))
        for site in waiting:
            back = self._sites(self.ways[site]) if site.verb == "NEXT" else []
            waiting += (new := {*self.following(site), *back, *self.on_error(site)} - found)
            found |= new
        return found

    def _armed(self) -> Iterator[Site]:
        """Yield the statements that may run after an ONERR, with no POKE 216,0 between."""
        found = set(waiting := [site for site in self.ways if site.verb == "ONERR"])
        for site in waiting:
            yield site
            if not (site.verb == "POKE" and site.spelling(site.actions[0].arguments[0]) == "216"):
                waiting += (new := set(self.runs_next(site)) - found)
                found |= new

    def _sites(self, addresses: Iterable[int | None]) -> list[Site]:
        return [site for at in addresses if at and (site := self._program[at]) in self.ways]


def _may_print_a_command(site: Site) -> bool:
    return site.verb == "PRINT" and any(
        is_string(it) and re.match(r'"?\x04|[^"]*\$', site.spelling(it)) for it in site.actions[0].arguments
    )


def may_fail(site: Site) -> bool:
    if (
        site.verb in ("INPUT", "START READ", "START GET", "NEXT", "RETURN", "POP", "DIM")
        or None in site.jumps
    ):
        return True
    for node in site.nodes() if site.verb != "DEF" else ():
        is_division = isinstance(node, Binary) and node.operator in "/^"
        is_risky = isinstance(node, Function) and node.keyword not in _SAFE_FUNCTIONS
        if is_division or is_risky or isinstance(node, Element | Fault | UserFunction):
            return True
    return False
