"""One match as it is played: against a listing in a machine, or against a player written in Python."""

from collections.abc import Sequence
from itertools import accumulate

from emu import InputError, Machine
from emu.listing import Listing
from pyundercut.games import UNDERCUT
from pyundercut.match.terms import Terms
from pyundercut.prices.listing import ListingError, ListingPlayer, Number, Seed, read_picks, read_scores
from pyundercut.prices.screen import ScreenGame


class Match:
    def __init__(self, terms: Terms, seed: Seed) -> None:
        self.terms = terms
        self.seed = seed
        self.rounds = terms.rounds
        self.picks: Sequence[tuple[Number, Number]] = []  # the human's and the computer's, round by round
        self.scores: tuple[Number, Number] = (0, 0)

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
        self.picks_on_the_way = 0  # typed, but not yet played

    @property
    def takes_another_pick(self) -> bool:
        return len(self.picks) + self.picks_on_the_way < self.rounds

    def follow(self, machine: Machine) -> bool:
        """Catch up with a machine that is waiting. Return False if it has been rewound out of this match."""
        try:
            picks = read_picks(machine)
        except ListingError:  # the title is waiting, or the variables have been cleared
            return True
        if picks[: len(self.picks)] != self.picks:
            return False
        self.begun = True
        if not self._is_in_mid_round(machine, picks):
            self.picks, self.scores = picks, read_scores(machine)
            if not machine.bus.keyboard.has_key:
                self.picks_on_the_way = 0
            self._follow_length(machine)
        return True

    def _is_in_mid_round(self, machine: Machine, picks: Sequence[tuple[Number, Number]]) -> bool:
        """Say whether the last pick is still to be scored. By the rules, a round gives out both its picks."""
        if machine.variable("R") != len(picks):
            return False
        kept_to_the_rules = sum(self.scores) == sum(map(sum, self.picks))
        broken_off = kept_to_the_rules and sum(read_scores(machine)) < sum(map(sum, picks))
        return broken_off or machine.engine.position() is not None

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
