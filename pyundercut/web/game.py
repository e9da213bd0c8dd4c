"""The Play tab: a match, with its score, the program's mind and the player's record."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from emu import InputError
from emu.hardware import CYCLES_PER_SECOND
from emu.session import FrontEnd, Options
from emu.web.live import Link, Shared, Slot, State, Tab, number_in, seed_of, switch_in
from pyundercut.games import UNDERCUT
from pyundercut.match.cards import SHORT_RULES, entry_words
from pyundercut.match.record import Entry, best_results
from pyundercut.match.terms import LENGTHS, PRICES, VARIANT, Opponent, Terms
from pyundercut.match.wrapper import MatchWrapper
from pyundercut.prices.screen import MOVE_KEYS

_FRAMES_BETWEEN_LOOKS = 6  # into the program's mind
_REPLAY_CYCLES = 3 * CYCLES_PER_SECOND  # that a whole game from a link takes
_LATEST_SHOWN = 10


class Game(Tab):
    def __init__(self, opponents: Sequence[Opponent], front_end: FrontEnd, typed: Slot) -> None:
        self._opponents = {each.name: each for each in opponents}
        self._front_end, self._typed = front_end, typed
        self._to_replay: deque[tuple[int, str]] = deque()  # each move, after the time at which it is due
        self._replayed = ""  # all the moves of the link
        self._sittings = self._changes = self._frames = 0
        self._reveal = False
        self._typed_on: object = None

    @property
    def revision(self) -> object:
        sitting = self._sitting
        if not (sitting and sitting.match):
            return None
        return self._sittings, len(sitting.matches), len(sitting.match.picks) > len(self._replayed)

    def follow(self, link: Link) -> None:
        moves = link.get("moves", "")
        rounds = number_in(link, "rounds", 1, UNDERCUT.rounds) or UNDERCUT.rounds
        if len(moves) > rounds or not MOVE_KEYS.issuperset(moves):
            raise InputError(f"This link is damaged: a game is up to {rounds} picks, each from 1 to 5.")
        listing = VARIANT if switch_in(link, "variant") else PRICES
        terms = Terms(rounds=rounds).against(self._opponent(link.get("opponent", listing.name)))
        sitting = self._begin(terms, seed := seed_of(link), skip_title=bool(moves))
        if moves:
            self._replay(moves)
            return
        entries = [each for each in sitting.table.record.entries if each.opponent in self._opponents]
        if link.keys() - {"tab"}:  # a class's link leads each pupil back to their own match
            alike = (each for each in entries if each.terms(terms) == terms and seed in (None, each.seed))
            entries = [each for each in alike if each.moves and not each.finished]
        if entries:
            self.session.overlay.start(sitting.take_up(entries[-1]))

    def share(self) -> Shared:
        match = self._sitting and self._sitting.match
        if not match:
            raise InputError("There is no game here to share.")
        if not isinstance(match.seed, int) or not match.can_be_replayed():
            raise InputError("This game cannot be replayed, since its program was changed or RUN by hand.")
        link = {"seed": str(match.seed), "rounds": str(match.rounds)}
        link |= {"opponent": match.terms.opponent} if match.terms.opponent else {}
        link |= {"variant": "1"} if match.terms.settings.variant else {}
        if not match.picks:
            return Shared(link, "This link starts the same game, so that everyone meets the same opponent.")
        return Shared({**link, "moves": match.moves}, "This link replays your game, pick by pick.")

    def state(self) -> State:
        self._frames += 1
        is_time_to_look = self._frames % _FRAMES_BETWEEN_LOOKS == 1
        if is_time_to_look:
            self.keep_up()
        sitting = self._sitting
        if sitting is None:
            return {"match": None}
        self._replay_what_is_due(sitting)
        terms = sitting.table.terms
        state: State = {
            "offer": {
                "rules": SHORT_RULES,
                "opponents": list(self._opponents.values()),
                "lengths": sorted({*LENGTHS, terms.rounds}),
            },
            # `changes` makes the page put its boxes back after a change that did not happen.
            "terms": {"opponent": terms.opponent_name, "rounds": terms.rounds, "changes": self._changes},
            "match": _standing(sitting),
        }
        if is_time_to_look:
            panel = self.session.live and sitting.match and self.session.options.panel
            state["mind"] = {"reveal": self._reveal, "rows": panel.rows(self._reveal) if panel else None}
            state["record"] = _record(sitting)
        return state

    def keep_up(self) -> None:
        """Keep a program that was changed at the prompt among the user's work."""
        programs = self._session and self._session.programs
        if programs and (text := programs.file.take_changes()):
            if self._typed_on is not programs:  # another machine's program must not replace the last one's
                self._typed_on = programs
                self._typed.begin("typed.bas")
            self._typed.keep(text.encode())

    def key(self, key: str, repeated: bool) -> None:
        if not self._to_replay:
            super().key(key, repeated)
        if self._sitting and self.session.hurrying:  # past the title at once, or a quick first pick is lost
            self._sitting.run_until_waiting()

    def change(self, changes: dict[str, Any]) -> None:
        """Start a new game, perhaps with another `opponent` or number of `rounds`."""
        self._changes += 1
        sitting = self._stop_any_replay()
        terms = sitting.table.terms._replace(rounds=changes.get("rounds", sitting.table.terms.rounds))
        terms = terms.against(self._opponent(changes["opponent"])) if "opponent" in changes else terms
        self.session.overlay.start(sitting.new_game(terms))

    def take_back(self) -> None:
        self._stop_any_replay().table.take_back_a_round()

    def take_up(self, fields: dict[str, Any]) -> None:
        entry = Entry(**fields)
        self._opponent(entry.opponent)  # which refuses one that this page lacks
        self.session.overlay.start(self._stop_any_replay().take_up(entry))

    def toggle_reveal(self) -> None:
        self._reveal = not self._reveal

    @property
    def _sitting(self) -> MatchWrapper | None:
        wrapper = self._session and self._session.wrapper
        return wrapper if isinstance(wrapper, MatchWrapper) else None

    def _opponent(self, name: str) -> Opponent:
        if name not in self._opponents:
            raise InputError(f"This page has no opponent called {name[:30]}.")
        return self._opponents[name]

    def _begin(
        self, terms: Terms, seed: int | None, skip_title: bool, inspect: bool | None = None
    ) -> MatchWrapper:
        sitting = MatchWrapper(terms, seed, Options(), self._front_end, None, [*self._opponents.values()])
        if skip_title and sitting.session.live:
            sitting.session.key(" ")
            sitting.run_until_waiting()
        self._to_replay.clear()
        self._sittings, self._replayed = self._sittings + 1, ""
        self._stage(sitting.session, inspect)
        return sitting

    def _replay(self, moves: str) -> None:
        """Play a link's moves. They are somebody else's, so only picks after them go in the record."""
        assert self._sitting and self._sitting.match
        self._replayed, self._sitting.match.helped, self._sitting.match.given = moves, True, len(moves)
        self._to_replay.extend(
            (_REPLAY_CYCLES * place // len(moves), move) for place, move in enumerate(moves)
        )

    def _stop_any_replay(self) -> MatchWrapper:
        assert self._sitting is not None
        self._to_replay.clear()
        return self._sitting

    def _replay_what_is_due(self, sitting: MatchWrapper) -> None:
        while self._to_replay and self._to_replay[0][0] <= self.session.pacer.cycles:
            self.session.key(self._to_replay.popleft()[1])
            sitting.run_until_waiting()


def _standing(sitting: MatchWrapper) -> dict[str, object] | None:
    match, aside = sitting.match, sitting.aside()
    if not (match and aside):
        return None
    heading, _, story = aside.body[-3:]
    return {
        "title": sitting.session.title,
        "heading": heading,
        "story": story,
        "scores": match.scores,
        "leads": match.leads,
        "played": len(match.picks),
        "rounds": match.rounds,
    }


def _record(sitting: MatchWrapper) -> dict[str, object]:
    entries = sitting.table.record.entries
    on_show = sitting.match.entry if sitting.match else None
    finished = [each for each in entries if each.finished]
    left = sitting.table.record.left_unfinished(on_show)
    best = sitting.table.record.to_beat(on_show._replace(moves="")) if on_show else None
    lists = {"best": best_results(entries), "latest": finished[::-1][:_LATEST_SHOWN], "left": left}
    return {"to_beat": best and best.lead} | {
        name: [{"words": entry_words(each), "entry": each} for each in listed]
        for name, listed in lists.items()
    }
