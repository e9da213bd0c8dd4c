"""A sitting of Undercut: one match after another, with the title, the ending and the menu around them."""

from collections.abc import Callable, Sequence
from functools import partial

from emu.hardware import CYCLES_PER_SECOND
from emu.session import (
    ESCAPE,
    MENU_KEY,
    RETURN,
    Card,
    Choice,
    Command,
    Dialog,
    FrontEnd,
    Options,
    Pacer,
    Text,
    Tone,
    pick,
)
from pyundercut.match import cards
from pyundercut.match.matches import ListingMatch, Match
from pyundercut.match.record import Entry, best_results
from pyundercut.match.table import Table
from pyundercut.match.terms import LENGTHS, OPPONENTS, VARIANT, Opponent, Terms
from pyundercut.prices.listing import INTRO_LINES, PATIENCE_SECONDS
from pyundercut.prices.screen import MOVE_KEYS

_SECONDS_TO_FINISH_A_ROUND = 2
_FRAMES_BEFORE_THE_RESULT = 75  # in which to see the last round
_ROWS_OF_THE_RECORD = 5  # of each kind
_STARTS_AFRESH = Text("This starts a new game.")
_BUTTONS = (
    *cards.PICK_BUTTONS,
    Choice("Back a round", "back", group="back"),
    Choice("Length", "length", group="terms"),
    Choice("Opponent", "opponent", group="terms"),
)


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
        self.table = table = Table(terms, seed, options, front_end, pacer)
        self.session, self.matches, self._apple = table.session, table.follower.matches, table.apple
        self.session.wrapper = self
        self._opponents = [each for each in opponents if each != VARIANT or terms.settings.listing is None]
        if terms.opponent_name not in (each.name for each in opponents):
            self._opponents.append(Opponent(terms.opponent_name, terms.opponent_name, ""))
        self._frames_to_result: int | None = _FRAMES_BEFORE_THE_RESULT  # None once it has been put away
        self.session.commands |= {
            "new": Command("New game", lambda: self.new_game(table.terms), "N"),
            "back": Command("Back a round", table.take_back_a_round, "Z"),
            "length": Command(
                "Length", self._choose_length, "L", setting=lambda: f"{table.terms.rounds} rounds"
            ),
            "opponent": Command("Opponent", self._choose_opponent, "O", setting=lambda: table.terms.rival),
            "record": Command("Your record", self._show_record, "V"),
        }

    @property
    def match(self) -> Match | None:
        return self.table.match

    def offer_errand(self, label: str, letter: str, errand: Callable[[], None]) -> None:
        """Add to the menu something that takes the whole display for a while, such as the duel."""
        self.session.commands[label] = Command(
            label, partial(setattr, self.session, "errand", errand), letter
        )

    def go_on_from_last_time(self) -> None:
        """Take up the latest match, if it is unfinished. It must be on any terms that were asked for."""
        terms = self.table.terms
        any_will_do = terms.against(OPPONENTS[0])._replace(rounds=LENGTHS[-1]) == terms
        alike = [each for each in self.table.record.entries if any_will_do or each.terms(terms) == terms]
        if alike and alike[-1].moves and not alike[-1].finished and terms.settings.listing is None:
            self.session.overlay.start(self.take_up(alike[-1]))
            self.session.overlay.tell(f"This is the match that you left. {MENU_KEY} and N start a new one.")

    def new_game(self, terms: Terms) -> Dialog[None]:
        """Start again without the title."""
        if terms.in_python:
            terms.python_player(0)  # if it cannot be loaded, say so before asking anything
        if (yield from self._may_leave()):
            yield from self.table.begin_another(terms)
            if self._at_the_title:
                self.session.press(" ")
                self.run_until_waiting()  # or the title would take a quick first pick

    def take_up(self, entry: Entry) -> Dialog[None]:
        if (yield from self._may_leave()):
            yield from self.table.take_up(entry)

    def run_until_waiting(self) -> None:
        """Run at once to where the program wants a key, unless it was edited so that it never does."""
        for _ in range(PATIENCE_SECONDS):
            if not self.session.advance(CYCLES_PER_SECOND):
                return

    def frame_passed(self) -> None:
        self.time_passed()  # the inspector moves the machine between frames
        self.table.keep_the_record()
        overlay = self.session.overlay
        if not self._at_the_end:
            self._frames_to_result = _FRAMES_BEFORE_THE_RESULT
            if overlay.card and not overlay.card.closable:  # the result, of a match that has been rewound
                overlay.conversation.card = None
        elif self._frames_to_result:
            self._frames_to_result -= 1
        elif self._frames_to_result == 0 and not (self.session.paused or self.session.over):
            overlay.start(self._ending())

    def time_passed(self) -> None:
        if self.session.live:
            self.table.follower.watch(at_rest=self._apple.wants_a_key)

    @property
    def wants_keys(self) -> bool:
        return self._at_the_end or self._under_way

    def takes(self, character: str, repeated: bool) -> bool:
        if character in MOVE_KEYS and self._apple.driver.replaying:
            self._go_on_from_the_past()
        match, machine, board = self.match, self._apple.machine, self.session.inspector
        if self._at_the_end:
            if self._frames_to_result is None or character not in MOVE_KEYS:
                self._frames_to_result = 0
        elif character == ESCAPE:
            self.session.key(MENU_KEY, repeated)
        elif self._at_the_title and (character >= " " or character == RETURN):
            # Hurry to the title's end, with just the one key that it waits for there.
            has_its_key = self.session.hurrying or machine.bus.keyboard.has_key
            self.session.hurrying = True
            return has_its_key
        elif not (isinstance(match, ListingMatch) and character in MOVE_KEYS):
            return False
        elif board and board.transport.paused and machine.bus.keyboard.has_key:
            self.session.overlay.tell("The Apple is paused, and has yet to read your last key. Press Go on.")
        elif match.picks_taken < match.rounds and not (repeated and machine.bus.keyboard.has_key):
            match.picks_taken += 1
            return False
        return True

    def before_reset(self) -> Dialog[bool]:
        """With no Apple on show, RESET starts the match again on the same seed."""
        if not (yield from self._may_leave()):
            return False
        if self.match and not self.session.live:
            self.table.begin(self.table.terms, self.match.seed)
        elif self._at_the_end:
            self.table.follower.show(None)
        return True

    def before_leaving(self) -> Dialog[bool]:
        return self._is_kept or (yield from self._may_leave())

    def aside(self) -> Card | None:
        if not self.match:
            return None
        advice = ""
        if self._at_the_end:
            advice = "Press any key to see the result." * (self._frames_to_result is None)
        elif self._at_the_title:
            advice = "Press any key to start."
        elif not (self._under_way or self.match.finished):
            advice = "The program has stopped. Type RUN to start again."
        return cards.scoreboard(self.match, advice, _BUTTONS)

    def program_opened(self) -> None:
        self.table.follower.show(None)

    def finish(self) -> None:
        """Finish any round that is under way."""
        if isinstance(self.match, ListingMatch) and not self._apple.driver.replaying:
            machine = self._apple.machine
            machine.bus.keyboard.script = b""  # keys typed ahead must not begin another round
            machine.run(_SECONDS_TO_FINISH_A_ROUND)
            self.table.follower.watch(at_rest=True)
        self.table.keep_the_record()

    @property
    def _under_way(self) -> bool:
        return bool(self.match and (not self.session.live or self.session.live.machine.is_running))

    @property
    def _at_the_end(self) -> bool:
        return bool(self.match and self.match.finished and not self._apple.driver.replaying)

    @property
    def _at_the_title(self) -> bool:
        if not isinstance(self.match, ListingMatch) or self.match.begun:
            return False
        position = self._apple.machine.engine.position()
        return self.session.hurrying or (position is not None and position.line in INTRO_LINES)

    @property
    def _is_kept(self) -> bool:
        return self.table.record.is_kept and self.table.as_entry() is not None

    def _go_on_from_the_past(self) -> None:
        """Make ready for a pick that replaces the future, so that it is played at once and in full view."""
        self._apple.drop_waiting_keys()
        self.time_passed()
        if (board := self.session.inspector) and board.transport.paused:
            board.transport.pause_or_run()
        self.run_until_waiting()

    def _may_leave(self) -> Dialog[bool]:
        match = self.match
        if not (match and match.picks and self._under_way) or match.finished:
            return True
        answers = {Choice("Keep playing", "K"): False, Choice("Leave it", "L"): True}
        return (yield from pick(cards.leaving(match, self._is_kept), answers))

    def _ending(self) -> Dialog[None]:
        assert self.match is not None
        ways_on: dict[Choice, Callable[[], Dialog[None] | None]] = {
            Choice("Play again", "P"): lambda: self.new_game(self.table.terms),
            Choice("Another opponent", "O"): self._choose_opponent,
            Choice("Back a round", "Z"): self.table.take_back_a_round,
            Choice("See the Apple's screen", "S"): partial(setattr, self, "_frames_to_result", None),
            Choice("Go to the BASIC prompt", "]"): self._go_to_prompt,
        }
        if leave := self.session.commands.get("Ctrl-Q"):  # a page cannot quit
            ways_on[Choice("Quit", detail="Ctrl-Q")] = leave.act
        entry = self.table.as_entry()
        way_on = yield from pick(
            cards.result(self.match, entry and self.table.record.to_beat(entry)), ways_on
        )
        yield from way_on() or ()

    def _go_to_prompt(self) -> None:
        self._apple.reset()
        self._apple.clear_screen()
        self.session.program_opened("Undercut")
        self.session.overlay.tell("Type LIST to read the program, or RUN to run it.")

    def _show_record(self) -> Dialog[None]:
        finished = [each for each in self.table.record.entries[::-1] if each.finished]
        body = [] if finished else [Text("You have not finished a match yet.")]
        for heading, results in ("Your best leads", best_results(finished)), ("The latest", finished):
            body += [Text(heading, Tone.STRONG)] * bool(results)
            body += [Text(": ".join(cards.entry_words(each))) for each in results[:_ROWS_OF_THE_RECORD]]
        left = self.table.record.left_unfinished(self.match.entry if self.match else None)
        choices: dict[Choice, Entry | None] = {Choice("Done", "D"): None}
        for number, each in enumerate(left[:_ROWS_OF_THE_RECORD], 1):
            choices[Choice(cards.entry_words(each)[0], str(number), "go on")] = each
        if chosen := (yield from pick(Card("Your record", tuple(body)), choices)):
            yield from self.take_up(chosen)

    def _choose_length(self) -> Dialog[None]:
        terms = self.table.terms
        lengths = sorted({*LENGTHS, terms.rounds})
        choices = {
            Choice(f"{rounds} rounds", chr(ord("A") + place), "as printed" * (rounds == LENGTHS[-1])): rounds
            for place, rounds in enumerate(lengths)
        }
        card = Card("How long a match?", (_STARTS_AFRESH,), selected=lengths.index(terms.rounds))
        yield from self.new_game(terms._replace(rounds=(yield from pick(card, choices))))

    def _choose_opponent(self) -> Dialog[None]:
        terms, names = self.table.terms, [each.name for each in self._opponents]
        choices = {
            Choice(each.title, chr(ord("A") + place), each.summary): each
            for place, each in enumerate(self._opponents)
        }
        selected = names.index(terms.opponent_name) if terms.opponent_name in names else 0
        card = Card("Choose an opponent", (_STARTS_AFRESH,), selected=selected)
        yield from self.new_game(terms.against((yield from pick(card, choices))))
