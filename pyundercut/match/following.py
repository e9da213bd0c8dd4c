"""Keeps the match on show in step with the Apple, which the user may stop, change, rewind and RUN again."""

from collections.abc import Callable

from emu.session import LiveMachine
from pyundercut.match.matches import ListingMatch, Match


class Follower:
    """`match` is the one on show, and `matches` holds all that were played.

    While the Apple shows its past, so does `match`. If play goes on from there, that is a match of its own.
    """

    def __init__(self, apple: LiveMachine, begun_by_hand: Callable[[], ListingMatch | None]) -> None:
        self.match: Match | None = None
        self.matches: list[Match] = []
        self._apple, self._begun_by_hand = apple, begun_by_hand
        self._eras: list[tuple[int, Match | None]] = [(0, None)]  # each match, after the cycle of its start
        self._was_running = self._was_rewound = False
        self._seen: object = None

    def show(self, match: Match | None) -> None:
        self._forget_the_future()
        self.match, self._seen = match, None
        self._was_running, self._was_rewound = self._apple.machine.is_running, False
        self._eras.append((self._apple.machine.bus.cycles, match))
        if match:
            self.matches.append(match)

    def watch(self, at_rest: bool) -> None:
        """Look at the Apple. It is `at_rest` if it waits for a key, or is paused."""
        machine, rewound = self._apple.machine, self._apple.driver.replaying
        if rewound or self._was_rewound:
            self._was_rewound, self._was_running = rewound, machine.is_running
            self._follow_a_rewind()
            return
        match, running = self.match, machine.is_running
        started, self._was_running = running and not self._was_running, running
        begun = isinstance(match, ListingMatch) and match.begun
        if running and (started or begun) and not machine.variable("R"):
            self.show(self._begun_by_hand())
        elif isinstance(match, ListingMatch):
            if self._has_moved(at_rest) and not match.follow(machine, at_rest):
                self._branch(match)
            if self._apple.is_idle:
                match.picks_taken = len(match.picks)

    def _has_moved(self, *others: object) -> bool:
        """Reading a long match is slow, so look first at whether there can be anything new."""
        machine = self._apple.machine
        seen, self._seen = (
            self._seen,
            (*map(machine.variable, ("R", "S1", "S2")), machine.is_running, *others),
        )
        return seen != self._seen or not (isinstance(self.match, ListingMatch) and self.match.begun)

    def _follow_a_rewind(self) -> None:
        now = self._apple.machine.bus.cycles
        origin = next(match for start, match in reversed(self._eras) if start <= now)
        if not isinstance(origin, ListingMatch):
            self.match = None
        elif self._has_moved(origin, self._was_rewound):
            self.match = then = origin.afresh()
            then.follow(self._apple.machine, at_rest=True)
            if not self._was_rewound and origin.leads_to(then.picks) and then.begun >= origin.begun:
                self.match = origin
            elif not self._was_rewound:
                self._branch(origin)
        if not self._was_rewound:
            self._forget_the_future()

    def _branch(self, match: ListingMatch) -> None:
        self.show(branch := match.afresh())
        branch.helped = True
        branch.follow(self._apple.machine, at_rest=True)

    def _forget_the_future(self) -> None:
        self._eras = [era for era in self._eras if era[0] <= self._apple.machine.bus.cycles]
