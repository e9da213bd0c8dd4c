"""Reads from memory what the Prices' program is thinking, as a panel for the inspector."""

from typing import NamedTuple

from emu import Machine
from emu.inspector.panel import Bar, Panel
from pyundercut.original import PICKS, RANDOM_ROUNDS, Original, Variant
from pyundercut.prices.listing import ListingError, Number, game_array, read_picks, read_selection

History = tuple[tuple[Number, Number], ...]  # the human's and the computer's picks, round by round

# The variables that would give the coming pick away.
SECRETS = ("A", "B", "P2")


class Form(NamedTuple):
    port: type[Original]
    sign: str  # in the text of the listing
    words: str  # for its pattern


_FORMS = (
    Form(Original, "LM=P1(R-1):HM=P2(R-1):", "after your {0} and my {1}"),
    Form(Variant, "LM=P1(R-1):HM=P1(R-2):", "after your {1}, then {0}"),
)


class Lookup(NamedTuple):
    """Holds what line 1110 saw in one round."""

    pattern: tuple[int, int]  # LM and HM
    weights: tuple[float, ...]  # PX(LM,HM,X), for X from 1 to 5
    last_pick: Number  # the human's, which is the prediction if nothing has been learned

    @property
    def prediction(self) -> Number:
        heaviest = max(self.weights)
        return PICKS[self.weights.index(heaviest)] if heaviest > 0 else self.last_pick


class Mind:
    """Watches a machine that is running the listing, and never changes it.

    The listing chooses before it waits for a key, so LM and HM always belong to the round to come. The
    lookup is read then, and held back until that round has been played.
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
        """Describe the last round played, or with `reveal` the one that the program has just chosen for."""
        # The window asks 30 times a second, and nothing changes while the listing waits for a key.
        if (now := (self._machine.ram, reveal)) != self._seen:
            self._seen, self._rows = now, self._read_rows(reveal)
        return self._rows

    def _read_rows(self, reveal: bool) -> list[str | Bar]:
        try:
            history, selection = self._look()
        except ListingError:
            return ["The game has not begun.", "(It needs the arrays P1, P2 and PX.)"]
        if reveal and selection:
            rows = self._reasoning(history)
            rows.append(f"I will play {selection}.")
        elif history:
            human, computer = history[-1]
            rows = self._reasoning(history[:-1])
            rows.append(f"I played {computer}, and you played {human}.")
        else:
            rows = ["No round has been played yet."]
        return rows + self._record(history)

    def _look(self) -> tuple[History, Number]:
        """Return the rounds that are complete, and the computer's next pick if it is waiting with one."""
        machine = self._machine
        picks = read_picks(machine)
        # A round is complete only when line 310 has counted it.
        history = tuple(picks[: max(int(machine.variable("R")) - 1, 0)])
        selection = read_selection(machine, len(picks) + 1) if len(picks) == len(history) else 0
        if history and selection and (lookup := self._lookup_in_memory(history[-1][0])):
            self._lookups[history] = lookup
        if len(history) > RANDOM_ROUNDS and history[:-1] not in self._lookups:
            self._recover(history)
        return history, selection

    def _lookup_in_memory(self, last_pick: Number) -> Lookup | None:
        lm, hm = int(self._machine.variable("LM")), int(self._machine.variable("HM"))
        px = game_array(self._machine, "PX", dimensions=3)
        try:
            return Lookup((lm, hm), tuple(float(px[lm, hm, x]) for x in PICKS), last_pick) if lm else None
        except IndexError:
            return None

    def _recover(self, history: History) -> None:
        """Work out the lookups that went by unwatched, if the port arrives at the machine's own weights."""
        form = self._form()
        if form is None or any(pick not in PICKS for picks in history for pick in picks):
            return
        port, lookups = form.port(), {}
        for played, (human, computer) in enumerate(history):
            if played >= RANDOM_ROUNDS:
                lm, hm = port.pattern(played + 1)
                weights = tuple(port.px[lm, hm, x] for x in PICKS)
                lookups[history[:played]] = Lookup((lm, hm), weights, port.p1[-1])
            port.observe(int(computer), int(human))
        if list(port.px.values()) == list(game_array(self._machine, "PX", dimensions=3)):
            self._lookups = lookups | self._lookups

    def _form(self) -> Form | None:
        text = "".join(map(str, self._machine.program)).replace(" ", "")
        return next((form for form in _FORMS if form.sign in text), None)

    def _reasoning(self, before: History) -> list[str | Bar]:
        heading = f"Round {len(before) + 1}"
        lookup = self._lookups.get(before)
        if lookup is None:
            if len(before) < RANDOM_ROUNDS:
                return [f"{heading}: a random pick.", f"I only take notes until round {RANDOM_ROUNDS + 1}."]
            return [f"{heading} went by unwatched."]
        form = self._form()
        heaviest = max(lookup.weights)
        bars = [
            Bar(
                str(pick),
                max(weight, 0) / heaviest if heaviest > 0 else 0,
                f"{weight:.1f}",
                pick == lookup.prediction,
            )
            for pick, weight in zip(PICKS, lookup.weights, strict=True)
        ]
        words = form.words if form else "pattern {0},{1}"
        guess = "Heaviest is {0}, so I expect {0}." if heaviest > 0 else "New to me, so I expect {0} again."
        return [f"{heading}, {words.format(*lookup.pattern)}:", *bars, guess.format(lookup.prediction)]

    def _record(self, history: History) -> list[str | Bar]:
        """Say how often the prediction was right."""
        hits = [
            lookup.prediction == human
            for played, (human, _) in enumerate(history)
            if (lookup := self._lookups.get(history[:played]))
        ]
        if not hits:
            return []
        share = sum(hits) / len(hits)
        return [f"I foresaw {sum(hits)} of {len(hits)}; luck gives 20%.", Bar("Right", share, f"{share:.0%}")]
