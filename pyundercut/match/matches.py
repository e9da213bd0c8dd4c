"""One match as it is played: against a listing in a machine, or against a player written in Python."""

from itertools import accumulate

from emu import InputError, Machine
from emu.listing import Listing
from pyundercut.games import UNDERCUT
from pyundercut.match.habits import Picks
from pyundercut.match.record import Entry
from pyundercut.match.terms import Terms
from pyundercut.prices.listing import ListingError, ListingPlayer, Number, Seed, read_picks, read_scores
from pyundercut.prices.screen import ScreenGame

Scores = tuple[Number, Number]


class Match:
    def __init__(self, terms: Terms, seed: Seed) -> None:
        self.terms = terms
        self.seed = seed
        self.rounds = terms.rounds
        self.picks: Picks = []
        self.scores: Scores = (0, 0)
        self.helped = False  # a pick was taken back, or came from a link
        self.given = 0  # how many picks came from a link
        self.entry: Entry | None = None  # as it stands in the record

    @property
    def finished(self) -> bool:
        return len(self.picks) >= self.rounds

    @property
    def moves(self) -> str:
        return "".join(str(human) for human, _ in self.picks)

    @property
    def lead(self) -> Number:
        return self.scores[0] - self.scores[1]

    @property
    def leads(self) -> tuple[Number, ...]:
        """These are the human's leads after each round, or none if a listing scores by rules of its own."""
        leads = tuple(
            accumulate(UNDERCUT.margin(int(human), int(computer)) for human, computer in self.picks)
        )
        return leads if leads[-1:] == (self.lead,) else ()

    @property
    def verdict(self) -> str:
        if not self.lead:
            return "It is a draw"
        return f"You win by {self.lead}" if self.lead > 0 else f"The computer wins by {-self.lead}"

    def can_be_replayed(self) -> bool:
        return True


class PythonMatch(Match):
    """A player that fails ends the match, and every key after that says why."""

    def __init__(self, terms: Terms, seed: int) -> None:
        super().__init__(terms, seed)
        self.failure: InputError | None = None
        self._game = ScreenGame(terms.python_player(seed))
        self.picks = self._game.picks

    @property
    def text_page(self) -> bytes:
        return self._game.text_page

    def press(self, key: str) -> None:
        if self.failure:
            raise self.failure
        try:
            self._game.press(key)
        except InputError as failure:
            self.failure = failure
            raise
        finally:
            self.scores = self._game.scores

    def reset(self) -> None:
        """Do nothing: the session answers RESET with a new match."""

    def can_be_replayed(self) -> bool:
        return not self.failure


class ListingMatch(Match):
    """It is read from the machine's memory, and never changes it. `listing` is what a replay would run."""

    def __init__(self, terms: Terms, seed: Seed, listing: Listing) -> None:
        super().__init__(terms, seed)
        self.listing = listing
        self.begun = False  # the program is past its title
        self.picks_taken = 0  # those played, and those that are typed and on their way

    def afresh(self) -> "ListingMatch":
        """Return the same match with no picks, to follow a machine that has been rewound."""
        again = ListingMatch(self.terms, self.seed, self.listing)
        again.rounds, again.helped, again.entry = self.rounds, self.helped, self.entry
        return again

    def leads_to(self, picks: Picks) -> bool:
        return picks[: len(self.picks)] == self.picks

    def follow(self, machine: Machine, at_rest: bool) -> bool:
        """Catch up with a machine. Return False if it is at rest, and has other picks than this match."""
        try:
            standing = _read_standing(machine, at_rest)
        except ListingError:  # the title is showing, or the variables have been cleared
            return True
        if standing and not self.leads_to(standing[0]):
            return not at_rest  # a busy ROM may be halfway through moving the arrays
        self.begun |= at_rest or bool(machine.variable("R"))
        self.picks, self.scores = standing or (self.picks, self.scores)
        self.picks_taken = max(self.picks_taken, len(self.picks))
        if at_rest:
            self._follow_length(machine)
        return True

    def can_be_replayed(self) -> bool:
        """Try the replay on the interpreter, which is quick. A listing that needs a ROM is taken on trust."""
        try:
            again = ListingPlayer(self.listing, self.seed)
            for key in self.moves:
                again.play(key)
        except ListingError:
            return self.terms.settings.rom is not None
        return (again.picks, again.scores) == (self.picks, self.scores)

    def _follow_length(self, machine: Machine) -> None:
        """Take the length from an edited FOR R = 1 TO 200, unless a shorter match was asked for."""
        for value, limit in machine.loops[:1]:
            if value == len(self.picks) + 1:
                whole = self.terms.rounds == UNDERCUT.rounds
                self.rounds = max(1, int(limit if whole else min(limit, self.terms.rounds)))


def _read_standing(machine: Machine, at_rest: bool) -> tuple[Picks, Scores] | None:
    """Return the rounds that have been scored, and their scores, or None if it is no moment to tell."""
    picks, scores = read_picks(machine), read_scores(machine)
    is_in_last_round = machine.variable("R") == len(picks)
    if all(pick in UNDERCUT.moves for both in picks for pick in both):
        before, after = _totals(picks[:-1]), _totals(picks)
        if scores == after:
            return picks, after
        if is_in_last_round and scores in (before, (after[0], before[1])):
            return picks[:-1], before
    # The listing has rules of its own.
    return (picks, scores) if at_rest and not (is_in_last_round and machine.is_running) else None


def _totals(picks: Picks) -> Scores:
    points = [UNDERCUT.scores(int(human), int(computer)) for human, computer in picks]
    return sum(human for human, _ in points), sum(computer for _, computer in points)
