"""A sitting of Undercut: one match after another, with the title, the ending and the menu around them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from emu import InputError, Machine
from emu.hardware import CYCLES_PER_SECOND
from emu.listing import Listing
from emu.session import (
    ESCAPE,
    MENU_KEY,
    RETURN,
    Card,
    Choice,
    Command,
    Dialog,
    FrontEnd,
    LiveText,
    Options,
    Pacer,
    Session,
    Text,
    on_or_off,
    pick,
)
from pyundercut.match import cards
from pyundercut.match.matches import ListingMatch, Match, PythonMatch
from pyundercut.match.terms import LENGTHS, OPPONENTS, Opponent, Terms
from pyundercut.prices.listing import INTRO_LINES, RND_STATE, holds_a_game, run_game, spare_last_byte
from pyundercut.prices.mind import Mind
from pyundercut.prices.screen import MOVE_KEYS
from pyundercut.prices.settings import Settings

FRESH_SEEDS = range(1, 1_000_000)  # short enough to read out to a class
_SECONDS_TO_FINISH_A_ROUND = 2
_STARTS_AFRESH = Text("This starts a new game.")


class MatchWrapper:
    """Makes a `session`, and plugs into it. `match` is the one on show, and `matches` holds them all.

    The listing is never changed. A short match ends because no more keys are passed to it.
    """

    def __init__(
        self,
        terms: Terms,
        seed: int | None,
        options: Options,
        front_end: FrontEnd,
        pacer: Pacer | None = None,
        opponents: Sequence[Opponent] = OPPONENTS,
    ) -> None:
        self._listings: dict[Settings, Listing] = {}
        machine = Machine(terms.settings.rom, terms.settings.cpu)
        machine.load(self._listing(terms.settings))
        spare_last_byte(machine)
        seed = Random().choice(FRESH_SEEDS) if seed is None else seed
        self.terms = terms
        self.match: Match | None = None
        self.matches: list[Match] = []
        self._seeds = Random(seed)  # so that --seed decides the whole sitting
        self._seed_of: dict[bytes, int] = {}  # by the state of RND that it gives
        self._opponents = list(opponents)
        if terms.opponent not in (each.player for each in opponents):
            self._opponents.append(Opponent(terms.opponent, str(terms.opponent), ""))
        self._was_running = False
        self._result_is_due = True
        options = options._replace(pages=[cards.RULES], panel=Mind(machine).panel)
        self.session = Session(machine, options, front_end, pacer)
        self.session.wrapper = self
        programs = self.session.need_programs()
        self._file, self._apple = programs.file, programs.live
        self.session.commands |= {
            "new": Command("New game", lambda: self._new_game(self.terms), "N"),
            "length": Command(
                "Length", self._choose_length, "L", setting=lambda: f"{self.terms.rounds} rounds"
            ),
            "opponent": Command("Opponent", self._choose_opponent, "O", setting=lambda: self.terms.rival),
            "variant": Command(
                "Variant", self._toggle_variant, "V", setting=lambda: on_or_off(self.terms.settings.variant)
            ),
        }
        self._begin(terms, seed)

    def offer_errand(self, label: str, letter: str, errand: Callable[[], None]) -> None:
        """Add to the menu something that takes the whole display for a while, such as the duel."""
        self.session.commands[label] = Command(
            label, partial(setattr, self.session, "errand", errand), letter
        )

    def frame_passed(self) -> None:
        if self._at_the_end and self._result_is_due and not (self.session.paused or self.session.over):
            self.session.overlay.start(self._ending())

    def time_passed(self) -> None:
        if self.session.live and not self._apple.driver.replaying:
            # At any other moment a ROM may be halfway through moving the arrays.
            self._watch(waiting=self._apple.wants_a_key)

    @property
    def wants_keys(self) -> bool:
        return self._at_the_end or self._under_way

    def takes(self, character: str, repeated: bool) -> bool:
        if self._at_the_end:
            self._result_is_due = True
        elif character == ESCAPE:
            self.session.key(MENU_KEY, repeated)
        elif self._at_the_title and (character >= " " or character == RETURN):
            # Hurry to the title's end, with just the one key that it waits for there.
            has_its_key = self.session.hurrying or self._apple.machine.bus.keyboard.has_key
            self.session.hurrying = True
            return has_its_key
        elif not (isinstance(self.match, ListingMatch) and character in MOVE_KEYS):
            return False
        elif self.match.takes_another_pick or self._apple.driver.replaying:
            self.match.picks_on_the_way += 1
            return False
        return True

    def before_reset(self) -> None:
        """With no Apple on show, RESET starts the match again on the same seed."""
        if self.match and isinstance(self.match.seed, int) and not self.session.live:
            self._begin(self.terms, self.match.seed)
        elif self._at_the_end:
            self.match = None

    def aside(self) -> Card | None:
        if not self.match:
            return None
        advice = ""
        if self._at_the_end:
            advice = "Press any key to see the result."
        elif self._at_the_title:
            advice = "Press any key to start."
        elif not self._under_way:
            advice = "The program has stopped. Type RUN to start again."
        changes = (Choice("Length", "length", group="terms"), Choice("Opponent", "opponent", group="terms"))
        return cards.scoreboard(self.match, advice, cards.PICK_BUTTONS + changes)

    def program_opened(self) -> None:
        self.match, self._was_running = None, False

    def finish(self) -> None:
        """Finish any round that is under way."""
        if isinstance(self.match, ListingMatch) and not self._apple.driver.replaying:
            machine = self._apple.machine
            machine.bus.keyboard.script = b""  # keys typed ahead must not begin another round
            machine.run(_SECONDS_TO_FINISH_A_ROUND)
            self._watch(waiting=True)

    @property
    def _under_way(self) -> bool:
        return bool(self.match and (not self.session.live or self.session.live.machine.engine.position()))

    @property
    def _at_the_end(self) -> bool:
        return bool(self.match and self.match.finished and not self._apple.driver.replaying)

    @property
    def _at_the_title(self) -> bool:
        if not isinstance(self.match, ListingMatch) or self.match.begun:
            return False
        position = self._apple.machine.engine.position()
        return self.session.hurrying or (position is not None and position.line in INTRO_LINES)

    def _listing(self, settings: Settings) -> Listing:
        """Read a listing only once, since it may come from a pipe."""
        if settings not in self._listings:
            self._listings[settings] = settings.read_listing()
        return self._listings[settings]

    def _watch(self, waiting: bool) -> None:
        """Keep up with the program, which the user may stop, change, rewind and RUN again."""
        machine, match = self._apple.machine, self.match
        running = machine.engine.position() is not None
        started, self._was_running = running and not self._was_running, running
        begun = isinstance(match, ListingMatch) and match.begun
        if running and (started or begun) and not machine.variable("R"):
            self._follow_new_run()
        elif waiting and isinstance(match, ListingMatch) and not match.follow(machine):
            self._show(fork := ListingMatch(match.terms, match.seed, match.listing))
            fork.follow(machine)

    def _follow_new_run(self) -> None:
        machine, self.match = self._apple.machine, None
        if holds_a_game(machine):
            self.terms = self.terms._replace(opponent=None, port=False)
            state = bytes(machine.bus.memory[RND_STATE])
            self._show(
                ListingMatch(self.terms, self._seed_of.get(state, state), self._listing(self.terms.settings))
            )

    def _show(self, match: Match) -> None:
        self.match, self._result_is_due = match, True
        self.matches.append(match)
        against = f" against {match.terms.rival}" if match.terms.in_python else ""
        self.session.title = f"Undercut{against}" + (
            f", seed {match.seed}" if isinstance(match.seed, int) else ""
        )

    def _begin(self, terms: Terms, seed: int) -> None:
        """Start a match. If it is against a listing, that must be in the machine already."""
        if terms.in_python:
            match = PythonMatch(terms, seed)
            if self.session.inspector:
                self.session.toggle_inspector()
            self.session.subject = LiveText(match, terms.rival)
            self._show(match)
        else:
            self.session.subject, self._was_running = self._apple, True
            self._apple.driver.apply(partial(_run_to_first_statement, seed))
            self._seed_of[bytes(self._apple.machine.bus.memory[RND_STATE])] = seed
            self._show(ListingMatch(terms, seed, self._listing(terms.settings)))
            if not holds_a_game(self._apple.machine):  # --listing may be any program
                self.match = None
        self.terms = terms

    def _new_game(self, terms: Terms) -> Dialog[None]:
        """Start again without the title. A listing that was changed at the prompt stays changed."""
        if not terms.in_python:
            same = isinstance(self.match, ListingMatch) and terms.settings == self.match.terms.settings
            if same and holds_a_game(self._apple.machine):
                self._apple.reset()
            else:
                yield from self._file.replace(self._listing(terms.settings))
        self.session.hurrying = False
        unused = self.match.seed if self.match and not self.match.picks else None
        self._begin(terms, unused if isinstance(unused, int) else self._seeds.choice(FRESH_SEEDS))
        if self._at_the_title:
            self.session.press(" ")

    def _ending(self) -> Dialog[None]:
        assert self.match is not None
        ways_on: dict[Choice, Callable[[], Dialog[None] | None]] = {
            Choice("Play again", "P"): lambda: self._new_game(self.terms),
            Choice("Another opponent", "O"): self._choose_opponent,
            Choice("See the Apple's screen", "S"): partial(setattr, self, "_result_is_due", False),
            Choice("Go to the BASIC prompt", "]"): self._go_to_prompt,
        }
        if leave := self.session.commands.get("Ctrl-Q"):  # a page cannot quit
            ways_on[Choice("Quit", detail="Ctrl-Q")] = leave.act
        way_on = yield from pick(cards.result(self.match), ways_on)
        yield from way_on() or ()

    def _go_to_prompt(self) -> None:
        self._apple.reset()
        self._apple.clear_screen()
        self.session.program_opened("Undercut")
        self.session.overlay.tell("Type LIST to read the program, or RUN to run it.")

    def _choose_length(self) -> Dialog[None]:
        lengths = sorted({*LENGTHS, self.terms.rounds})
        choices = {
            Choice(f"{rounds} rounds", chr(ord("A") + place), "as printed" * (rounds == LENGTHS[-1])): rounds
            for place, rounds in enumerate(lengths)
        }
        card = Card("How long a match?", (_STARTS_AFRESH,), selected=lengths.index(self.terms.rounds))
        yield from self._new_game(self.terms._replace(rounds=(yield from pick(card, choices))))

    def _choose_opponent(self) -> Dialog[None]:
        players = [each.player for each in self._opponents]
        choices = {
            Choice(each.title, chr(ord("A") + place), each.summary): each.player
            for place, each in enumerate(self._opponents)
        }
        card = Card("Choose an opponent", (_STARTS_AFRESH,), selected=players.index(self.terms.opponent))
        yield from self._new_game(self.terms._replace(opponent=(yield from pick(card, choices)), port=False))

    def _toggle_variant(self) -> Dialog[None]:
        settings = self.terms.settings
        if settings.listing is not None:
            raise InputError("The variant is a change to the Prices' listing, and you are playing your own.")
        return self._new_game(
            self.terms._replace(settings=settings._replace(variant=not settings.variant), opponent=None)
        )


def _run_to_first_statement(seed: int, machine: Machine) -> None:
    run_game(machine, seed)
    machine.engine.step(machine.bus.cycles + CYCLES_PER_SECOND)
