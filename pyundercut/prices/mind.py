"""Reads from memory what the Prices' program is thinking, as a panel for the inspector."""

from typing import NamedTuple

from emu import Machine
from emu.session import Bar, Panel
from pyundercut.original import PICKS, RANDOM_ROUNDS, Original, Variant, weight
from pyundercut.prices.listing import ListingError, Number, game_array, read_picks, read_selection

History = tuple[tuple[Number, Number], ...]  # the human's and the computer's picks, round by round

# These variables would give the coming pick away. A class that stops in the lines which score a round, learn
# from it or choose a pick has come there to see them.
_CHOOSING = range(1100, 1131)
SECRETS = dict.fromkeys(("A", "B", "P2"), frozenset((*range(200, 311), *_CHOOSING)))

_LAST_WEIGHED_ROUND = 1000  # an edited listing may go on until 1.05 ^ R would overflow


class Form(NamedTuple):
    port: type[Original]
    sign: str  # in the text of the listing
    words: str  # for its pattern


_FORMS = (
    Form(Original, "LM=P1(R-1):HM=P2(R-1):", "after your {0} and my {1}"),
    Form(Variant, "LM=P1(R-1):HM=P1(R-2):", "after your {1}, then {0}"),
)


class Lookup(NamedTuple):
    """Holds one round's pattern and its weights, as they were before the round added to them."""

    pattern: tuple[int, int]  # LM and HM
    weights: tuple[float, ...]  # PX(LM,HM,X), for X from 1 to 5
    last_pick: Number  # the human's, which is the prediction if nothing has been learned

    @property
    def prediction(self) -> Number:
        heaviest = max(self.weights)
        return PICKS[self.weights.index(heaviest)] if heaviest > 0 else self.last_pick


class Mind:
    """Watches a machine that is running the listing, and never changes it.

    The listing chooses before it waits for a key, so a round's lookup is read then, and held back until the
    human has picked. The bars always show PX as it is now, so that line 300 is seen to make one grow.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._lookups: dict[History, Lookup] = {}  # by the rounds before it, which holds good after a rewind
        self._seen: tuple[bytes, bool] | None = None
        self._rows: list[str | Bar] = []

    @property
    def panel(self) -> Panel:
        return Panel("Mind", self.rows, SECRETS)

    def rows(self, reveal: bool) -> list[str | Bar]:
        """Describe the round in which the human last picked, or with `reveal` the round to come."""
        # The window asks 30 times a second, and nothing changes while the listing waits for a key.
        if (now := (self._machine.ram, reveal)) != self._seen:
            try:
                self._rows = self._read_rows(reveal)
            except ListingError:
                self._rows = ["The game has not begun."]
            self._seen = now
        return self._rows

    def _read_rows(self, reveal: bool) -> list[str | Bar]:
        history = tuple(read_picks(self._machine))
        selection = read_selection(self._machine, len(history) + 1)
        position = self._machine.engine.position()
        if coming := bool(selection or (position and position.line in _CHOOSING)):
            self._note_lookup(history, has_chosen=bool(selection))
        if len(history) > 1 and history[:-1] not in self._lookups:
            self._recover(history)
        if reveal and coming:
            rows = self._reasoning(history, played=False)
            rows.append(f"I will play {selection}." if selection else "I am still choosing.")
        elif history:
            human, computer = history[-1]
            rows = self._reasoning(history[:-1], played=True)
            rows += [f"I played {computer}, and you played {human}.", *self._learning(history)]
        else:
            rows = ["No round has been played yet."]
        return rows + self._record(history)

    def _weights(self, pattern: tuple[int, int]) -> tuple[float, ...]:
        px = game_array(self._machine, "PX", dimensions=3)
        try:
            return tuple(float(px[*pattern, pick]) for pick in PICKS)
        except IndexError:
            return ()

    def _note_lookup(self, history: History, has_chosen: bool) -> None:
        """Keep the coming round's lookup. An edited line 1110 must have run before its pattern is known."""
        if not history:
            return
        if form := self._form():
            port = form.port()
            port.p1 += [int(human) for human, _ in history]
            port.p2 += [int(computer) for _, computer in history]
            pattern = port.pattern(len(history) + 1)
        elif has_chosen and self._machine.variable("LM"):
            pattern = int(self._machine.variable("LM")), int(self._machine.variable("HM"))
        else:
            return
        if weights := self._weights(pattern):
            self._lookups[history] = Lookup(pattern, weights, history[-1][0])

    def _recover(self, history: History) -> None:
        """Work out the lookups that went by unwatched, if the port arrives at the machine's own weights."""
        form = self._form()
        if form is None or any(pick not in PICKS for picks in history for pick in picks):
            return
        port, lookups, before_learning = form.port(), {}, []
        for played, (human, computer) in enumerate(history):
            if played:
                lm, hm = port.pattern(played + 1)
                weights = tuple(port.px[lm, hm, x] for x in PICKS)
                lookups[history[:played]] = Lookup((lm, hm), weights, port.p1[-1])
            before_learning = list(port.px.values())
            port.observe(int(computer), int(human))
        if list(game_array(self._machine, "PX", dimensions=3)) in (before_learning, list(port.px.values())):
            self._lookups = lookups | self._lookups

    def _form(self) -> Form | None:
        text = "".join(map(str, self._machine.program)).replace(" ", "")
        return next((form for form in _FORMS if form.sign in text), None)

    def _reasoning(self, before: History, played: bool) -> list[str | Bar]:
        number = len(before) + 1
        lookup = self._lookups.get(before)
        opening = f"Until round {RANDOM_ROUNDS + 1}, I pick at random." if number <= RANDOM_ROUNDS else ""
        if lookup is None or 0 in lookup.pattern:
            return [f"Round {number}", opening or "Its weights were not being watched."]
        form = self._form()
        words = form.words if form else "pattern {0},{1}"
        was, expect = ("was", "expected") if played else ("is", "expect")
        if max(lookup.weights) > 0:
            guess = f"Bar {lookup.prediction} {was} longest, so I {expect} {lookup.prediction}."
        else:
            guess = f"No bars yet, so I {expect} {lookup.prediction} again."
        bars = self._bars(lookup, number)
        return [f"Round {number}, {words.format(*lookup.pattern)}:", *bars, opening or guess]

    def _bars(self, lookup: Lookup, number: int) -> list[Bar]:
        """Draw a round's weights as they are now, on a scale that leaves the longest bar room to grow."""
        weights = self._weights(lookup.pattern) or lookup.weights
        full = max(max(*lookup.weights, 0) + weight(min(number, _LAST_WEIGHED_ROUND)), *weights)
        expected = lookup.prediction if number > RANDOM_ROUNDS else None
        return [
            Bar(str(pick), max(size, 0) / full, f"{size:.1f}", lit=pick == expected)
            for pick, size in zip(PICKS, weights, strict=True)
        ]

    def _learning(self, history: History) -> list[str]:
        """Say which bar the last round has made longer, once line 300 has run."""
        lookup = self._lookups.get(history[:-1])
        if lookup is None or 0 in lookup.pattern:
            return []
        changes = zip(PICKS, lookup.weights, self._weights(lookup.pattern), strict=False)
        return [f"So bar {pick} grew by {now - was:.1f}." for pick, was, now in changes if now > was]

    def _record(self, history: History) -> list[str]:
        """Say how often the prediction was right."""
        hits = [
            lookup.prediction == history[played][0]
            for played in range(RANDOM_ROUNDS, len(history))
            if (lookup := self._lookups.get(history[:played]))
        ]
        return [f"Right guesses: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})."] if hits else []
