"""Sets a match up from its terms, its seed and the picks so far, and keeps it in the player's record."""

from functools import partial
from random import Random
from time import time

from emu import InputError, Machine
from emu.hardware import CYCLES_PER_SECOND
from emu.listing import Listing
from emu.session import Dialog, FrontEnd, LiveText, Options, Pacer, Session
from pyundercut.match import cards
from pyundercut.match.following import Follower
from pyundercut.match.matches import ListingMatch, Match, PythonMatch
from pyundercut.match.record import Entry, Record
from pyundercut.match.terms import OPPONENTS, Terms
from pyundercut.prices.listing import (
    PATIENCE_SECONDS,
    RND_STATE,
    ListingPlayer,
    Seed,
    holds_a_game,
    run_game,
    spare_last_byte,
)
from pyundercut.prices.mind import Mind
from pyundercut.prices.settings import Settings

FRESH_SEEDS = range(1, 1_000_000)  # short enough to read out to a class


class Table:
    """Makes a `session`, with a first match in it. Nothing here asks before it leaves a match."""

    def __init__(
        self, terms: Terms, seed: int | None, options: Options, front_end: FrontEnd, pacer: Pacer | None
    ) -> None:
        self._listings: dict[Settings, Listing] = {}
        machine = Machine(terms.settings.rom, terms.settings.cpu)
        machine.load(self._listing(terms.settings))
        spare_last_byte(machine)
        seed = Random().choice(FRESH_SEEDS) if seed is None else seed
        self._seeds = Random(seed)  # so that --seed decides the whole sitting
        self._seed_of: dict[bytes, int] = {}  # by the state of RND that it gives
        self._rnd_at_first = bytes(machine.bus.memory[RND_STATE])
        self.terms = terms
        self.record = Record(front_end.notebook)
        options = options._replace(pages=[cards.RULES], panel=Mind(machine).panel)
        self.session = Session(machine, options, front_end, pacer)
        programs = self.session.need_programs()
        self._file, self.apple = programs.file, programs.live
        self.follower = Follower(self.apple, self._begun_by_hand)
        self._looked_at: tuple[Match | None, int] = None, 0  # with how many picks it had
        self.begin(terms, seed)

    @property
    def match(self) -> Match | None:
        return self.follower.match

    @property
    def is_edited(self) -> bool:
        """Say whether the Apple's program is no longer the listing that the terms name."""
        return self.apple.machine.program != list(self._listing(self.terms.settings).lines)

    def begin(self, terms: Terms, seed: Seed, moves: str | None = None) -> None:
        """Start a match, at its title or else after some moves. Its listing must be in the machine."""
        self.session.hurrying = False
        match: Match | None
        if terms.in_python:
            assert isinstance(seed, int)
            match = python_match = PythonMatch(terms, seed)
            for move in moves or "":
                python_match.press(move)
            if self.session.inspector:
                self.session.toggle_inspector()
            self.session.subject = LiveText(python_match, terms.rival)
        else:
            self.session.subject = self.apple
            self.apple.driver.apply(partial(self._run, seed, moves))
            match = ListingMatch(terms, seed, self._listing(terms.settings))
            match.follow(self.apple.machine, at_rest=moves is not None)
            match = match if holds_a_game(self.apple.machine) else None  # --listing may be any program
        self.terms = terms
        self.follower.show(match)
        self._name_the_session(terms, seed)

    def begin_another(self, terms: Terms) -> Dialog[None]:
        """Start again. A listing that was changed at the prompt stays changed."""
        match = self.match
        same = isinstance(match, ListingMatch) and terms.settings == match.terms.settings
        if same and holds_a_game(self.apple.machine) and not terms.in_python:
            self.apple.reset()
        elif not terms.in_python:
            yield from self._file.replace(self._listing(terms.settings))
        unused = match.seed if match and not match.picks else None
        self.begin(terms, unused if isinstance(unused, int) else self._seeds.choice(FRESH_SEEDS))

    def take_up(self, entry: Entry) -> Dialog[None]:
        """Go on with a match from the record."""
        terms = entry.terms(self.terms._replace(settings=self.terms.settings._replace(listing=None)))
        if not terms.in_python:
            yield from self._file.replace(self._listing(terms.settings))
        self.begin(terms, entry.seed, entry.moves or None)
        assert self.match is not None
        self.match.entry, self.match.helped = entry, entry.helped

    def take_back_a_round(self) -> None:
        before = self.match
        if not (before and before.picks):
            raise InputError("There is no round to take back.")
        if not before.terms.in_python:
            self.apple.reset()
        self.begin(before.terms, before.seed, before.moves[:-1])
        if self.match:
            self.match.entry, self.match.helped = before.entry, True
        if before in self.follower.matches and not before.finished:
            self.follower.matches.remove(before)

    def as_entry(self) -> Entry | None:
        """Return the match as the record would hold it, unless that could not bring it back."""
        match = self.match
        if not (match and isinstance(match.seed, int) and isinstance(match.lead, int)):
            return None
        terms = match.terms._replace(port=False)  # which plays just as the listing does
        is_usual = any(terms.against(each) == terms for each in OPPONENTS)
        if not is_usual or (terms.opponent is None and (terms.settings.listing or self.is_edited)):
            return None
        moves = match.moves[: terms.rounds]
        return Entry(
            terms.opponent_name, terms.rounds, match.seed, moves, match.lead, match.helped, int(time())
        )

    def keep_the_record(self) -> None:
        """Write the match down if it has moved on. If that fails, say so once, and go on without."""
        match = self.match
        if not match or self.apple.driver.replaying or self._looked_at == (match, len(match.picks)):
            return
        self._looked_at = match, len(match.picks)
        is_anothers = match.given and len(match.picks) <= match.given
        if (
            not is_anothers
            and (entry := self.as_entry())
            and not (match.entry and match.entry[:4] == entry[:4])
        ):
            try:
                self.record.keep(entry, in_place_of=match.entry)
            except (InputError, OSError) as error:
                self.record = Record(None)
                self.session.overlay.tell(f"Your matches cannot be kept: {error}")
            match.entry = entry

    def _listing(self, settings: Settings) -> Listing:
        """Read a listing only once, since it may come from a pipe."""
        if settings not in self._listings:
            self._listings[settings] = settings.read_listing()
        return self._listings[settings]

    def _run(self, seed: Seed, moves: str | None, machine: Machine) -> None:
        machine.bus.memory[RND_STATE] = self._rnd_at_first  # which a seed of 0 leaves as it is
        run_game(machine, seed)
        machine.engine.step(machine.bus.cycles + CYCLES_PER_SECOND)
        if isinstance(seed, int):
            self._seed_of[bytes(machine.bus.memory[RND_STATE])] = seed
        if moves is not None:
            player = ListingPlayer.at_the_title(machine, machine.run(PATIENCE_SECONDS))
            for move in moves:
                player.play(move)

    def _begun_by_hand(self) -> ListingMatch | None:
        if not holds_a_game(self.apple.machine):
            return None
        self.terms = self.terms._replace(opponent=None, port=False)
        state = bytes(self.apple.machine.bus.memory[RND_STATE])
        self._name_the_session(self.terms, seed := self._seed_of.get(state, state))
        return ListingMatch(self.terms, seed, self._listing(self.terms.settings))

    def _name_the_session(self, terms: Terms, seed: Seed) -> None:
        against = f" against {terms.rival}" if terms.in_python or terms.settings.variant else ""
        self.session.title = f"Undercut{against}" + (f", seed {seed}" if isinstance(seed, int) else "")
