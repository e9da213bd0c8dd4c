"""The Play tab: a match, with its score and the program's mind."""

from collections import deque
from typing import Any

from emu import InputError
from emu.hardware import CYCLES_PER_SECOND
from emu.session import Options, Session
from emu.web.live import FRONT_END, Link, Shared, State, Tab, number_in, seed_of
from pyundercut.games import UNDERCUT
from pyundercut.match.cards import SHORT_RULES
from pyundercut.match.terms import LENGTHS, OPPONENTS, Terms
from pyundercut.match.wrapper import MatchWrapper
from pyundercut.prices.listing import PATIENCE_SECONDS
from pyundercut.prices.screen import MOVE_KEYS
from pyundercut.prices.settings import Settings

CHAMPION = "champion"

_FRAMES_BETWEEN_LOOKS = 6  # into the program's mind
_REPLAY_CYCLES = 3 * CYCLES_PER_SECOND  # that a whole game from a link takes


class Game(Tab):
    def __init__(self, has_champion: bool) -> None:
        self._opponents = [each for each in OPPONENTS if has_champion or each.player != CHAMPION]
        self._to_replay: deque[tuple[int, str]] = deque()  # each move, after the time at which it is due
        self._sittings = 0
        self._frames = 0
        self._reveal = False

    @property
    def revision(self) -> object:
        return self._sittings, len(self._sitting.matches) if self._sitting else 0

    def follow(self, link: Link) -> None:
        moves = link.get("moves", "")
        rounds = number_in(link, "rounds", 1, UNDERCUT.rounds) or UNDERCUT.rounds
        if len(moves) > rounds or not MOVE_KEYS.issuperset(moves):
            raise InputError(f"This link is damaged: a game is up to {rounds} picks, each from 1 to 5.")
        terms = Terms(Settings(variant="variant" in link), link.get("opponent"), rounds=rounds)
        self._begin(terms, seed_of(link), skip_title=bool(moves))
        self._to_replay.extend(
            (_REPLAY_CYCLES * place // len(moves), move) for place, move in enumerate(moves)
        )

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
        sitting = self._sitting
        if sitting is None:
            return {"match": None}
        self._replay_what_is_due()
        terms = sitting.terms
        state: State = {
            "offer": {
                "rules": SHORT_RULES,
                "opponents": self._opponents,
                "lengths": sorted({*LENGTHS, terms.rounds}),
            },
            "terms": {"opponent": terms.opponent, "rounds": terms.rounds, "variant": terms.settings.variant},
            "match": _standing(sitting),
        }
        self._frames += 1
        if self._frames % _FRAMES_BETWEEN_LOOKS == 1:
            panel = self.session.live and sitting.match and self.session.options.panel
            state["mind"] = {"reveal": self._reveal, "rows": panel.rows(self._reveal) if panel else None}
        return state

    def key(self, key: str, repeated: bool) -> None:
        if not self._to_replay:
            super().key(key, repeated)
        if self.session.hurrying:  # past the title at once, so that a quick first pick is not lost
            _run_until_waiting(self.session)

    def change(self, changes: dict[str, Any]) -> None:
        """Start a new game, perhaps with another `opponent`, number of `rounds` or `variant`."""
        terms = self._sitting.terms if self._sitting else Terms()
        settings = Settings(variant=changes.pop("variant", terms.settings.variant))
        self._begin(terms._replace(settings=settings, **changes), None, skip_title=True)

    def toggle_reveal(self) -> None:
        self._reveal = not self._reveal

    @property
    def _sitting(self) -> MatchWrapper | None:
        wrapper = self._session and self._session.wrapper
        return wrapper if isinstance(wrapper, MatchWrapper) else None

    def _begin(self, terms: Terms, seed: int | None, skip_title: bool, inspect: bool | None = None) -> None:
        if terms.opponent not in (each.player for each in self._opponents):
            raise InputError(f"This page has no opponent called {str(terms.opponent)[:30]}.")
        session = MatchWrapper(terms, seed, Options(), FRONT_END, opponents=self._opponents).session
        if skip_title and session.live:
            session.key(" ")
            _run_until_waiting(session)
        self._to_replay.clear()
        self._sittings += 1
        self._stage(session, inspect)

    def _replay_what_is_due(self) -> None:
        while self._to_replay and self._to_replay[0][0] <= self.session.pacer.cycles:
            self.session.key(self._to_replay.popleft()[1])
            _run_until_waiting(self.session)


def _run_until_waiting(session: Session) -> None:
    """Run at once to where the program wants a key, unless it was edited so that it never does."""
    for _ in range(PATIENCE_SECONDS):
        if not session.advance(CYCLES_PER_SECOND):
            return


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
        "rounds": match.rounds,
    }
