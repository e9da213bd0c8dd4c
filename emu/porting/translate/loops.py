"""Matches each NEXT with its FOR, by following every path with the loops that are open along it."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from emu.applesoft.model import Program, Site
from emu.applesoft.syntax import Action
from emu.applesoft.walk import Identity, identity

_MOST_STATES = 30_000  # beyond which every loop is left to be matched as the port runs

Open = tuple[Site, ...]  # the FORs, outermost first
Next = tuple[Site, int]  # a NEXT, and which of its variables
Following = Callable[[Site], list[Site]]


class Loops:
    def __init__(
        self,
        entry: Site,
        program: Program,
        following: Following,
        on_error: Following,
        afresh: Following = lambda _: [],
    ) -> None:
        """Each function lists where a statement may lead: as usual, after an error, and with no loop open."""
        self._afresh = afresh
        self.matches = defaultdict[Next, set[Site | None]](set)  # None is NEXT WITHOUT FOR
        self._program, self._following, self._on_error = program, following, on_error
        self._closes = defaultdict[Site, set[Site]](set)  # the loops that each loop's FOR or NEXT may close
        self.nested: set[Identity | None] = set()  # the counters of the loops that open inside others
        seen = set(waiting := [(entry, Open())])
        while waiting and len(seen) < _MOST_STATES:
            waiting += (
                new := [each for each in dict.fromkeys(self._after(*waiting.pop())) if each not in seen]
            )
            seen.update(new)
        self.counters_at = defaultdict[Site, set[Identity | None]](set)  # of the loops that may be open
        for site, loops in seen:
            self.counters_at[site].update(map(counter_of, loops))
        if waiting:
            self._give_up(entry)
        self.may_fail = any(None in loops for loops in self.matches.values())
        # The port keeps a list of these loops while they are open, since a NEXT may belong to one or another.
        self.listed = {loop for loops in self.matches.values() if len(loops) > 1 for loop in loops if loop}
        while more := self._entangled() - self.listed:
            self.listed |= more

    def _entangled(self) -> set[Site]:
        """Find the loops that may close a listed one, and those that such a loop's FOR may replace."""
        closing = {loop for loop, closed in self._closes.items() if closed & self.listed}
        return closing | {
            it for loop in closing for it in self._closes[loop] if counter_of(it) == counter_of(loop)
        }

    def _after(self, site: Site, loops: Open) -> Iterator[tuple[Site, Open]]:
        kept = Open() if site.verb in ("RETURN", "POP") else loops  # they close loops while seeking a GOSUB
        yield from ((handler, kept) for handler in self._on_error(site))
        yield from ((target, Open()) for target in self._afresh(site))
        if site.verb == "FOR":
            depth = next(
                (at for at, loop in enumerate(loops) if counter_of(loop) == counter_of(site)), len(loops)
            )
            self._closes[site].update(loops[depth:])
            self.nested.update([counter_of(site)] if depth else [])
            loops = (*loops[:depth], site)
        elif site.verb in ("CLEAR", "RUN"):
            loops = ()
        for index, action in enumerate(site.actions if site.verb == "NEXT" else ()):
            depth = next((at for at in reversed(range(len(loops))) if _is_for(action, loops[at])), -1)
            self.matches[site, index].add(loops[depth] if depth >= 0 else None)
            if depth < 0:
                return
            self._closes[loops[depth]].update(loops[depth + 1 :])
            if body := loops[depth].onward:
                yield self._program[body], loops[: depth + 1]
            loops = loops[:depth]
            yield from ((handler, loops) for handler in self._on_error(site) if site.actions[index + 1 :])
        yield from ((following, loops) for following in self._following(site))

    def _give_up(self, entry: Site) -> None:
        found = set(sites := [entry])
        for site in sites:
            sites += (new := {*self._following(site), *self._on_error(site), *self._afresh(site)} - found)
            found |= new
        for site in (each for each in sites if each.verb == "NEXT"):
            for index, action in enumerate(site.actions):
                self.matches[site, index] = {
                    None,
                    *(it for it in sites if it.verb == "FOR" and _is_for(action, it)),
                }
        self._closes.update({site: found for site in sites if site.verb == "FOR"})
        self.counters_at.update({site: set(map(counter_of, self._closes)) for site in sites})


def counter_of(loop: Site) -> Identity | None:
    return identity(loop.actions[0].arguments[0])


def _is_for(action: Action, loop: Site) -> bool:
    return all(identity(named) == counter_of(loop) for named in action.arguments)
