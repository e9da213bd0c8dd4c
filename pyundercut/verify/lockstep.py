"""Plays one game on a listing and a port side by side, and compares them after every key."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from emu.applesoft import packed
from emu.listing import Listing
from pyundercut.players.supervised import FailedPlayerError, Supervised
from pyundercut.prices.listing import ListingError, ListingPlayer, Titles, game_array
from pyundercut.prices.screen import MOVE_KEYS, ScreenGame
from pyundercut.prices.settings import Settings
from pyundercut.verify.contrasts import Contrast, row_contrasts, side_contrasts, weight_text
from pyundercut.verify.doubles import explain_pick, explain_weight
from pyundercut.verify.ports import Cell, Port, offered_weights, playing
from pyundercut.verify.scripts import ONE_BIT_APART, Script

MOST_SHOWN = 3  # of the weights that differ, and of the rows

# A round changes one weight, so nearly all are packed already.
_packed = lru_cache(maxsize=512)(packed)


@lru_cache(maxsize=1)
def _titles(listing: Listing, rom: str | None, cpu: str | None) -> Titles:
    return Titles(listing, rom, cpu)


class Outcome(NamedTuple):
    script: Script  # cut short after the key that showed a difference
    round: int  # the last played, or the one that differs; 0 is before the first key
    contrasts: list[Contrast]


class Lockstep(NamedTuple):
    settings: Settings
    listing: Listing
    port: Port
    timeout: float
    share_rnd: bool = False

    def play(self, script: Script) -> Outcome:
        """Play a script to its end, or to the first difference."""
        try:
            with playing(self.port, script.seed, self.timeout, self.share_rnd) as port:
                return self._play_against(port, script)
        except FailedPlayerError as error:
            moves = "".join(key for key in script.keys if key in MOVE_KEYS)[: error.round]
            failure = Contrast("the port failed", "goes on with the game", error.reason)
            return Outcome(script._replace(keys=moves), error.round, [failure])

    def simplify(self, outcome: Outcome) -> Outcome:
        """Show the same difference without the ignored keys that have no part in it."""
        keys = outcome.script.keys
        plainer = "".join(key for key in keys[:-1] if key in MOVE_KEYS) + keys[-1:]
        if plainer != keys:
            again = self.play(outcome.script._replace(keys=plainer))
            if (again.round, again.contrasts) == (outcome.round, outcome.contrasts):
                return again
        return outcome

    def _has_doubles(self) -> bool:
        """Say whether the port gets a pick wrong when two weights are one bit apart, which is no tie."""
        seed = ONE_BIT_APART.seeds[self.settings.variant]
        ours = self.settings.port(seed)
        with suppress(FailedPlayerError), playing(self.port, seed, self.timeout, self.share_rnd) as port:
            for human in map(int, ONE_BIT_APART.moves):
                mine, theirs = ours.choose(), port.choose()
                if mine != theirs:
                    return len(ours.p1) == len(ONE_BIT_APART.moves)
                ours.observe(mine, human)
                port.observe(mine, human)
        return False

    def _play_against(self, port: Supervised, script: Script) -> Outcome:
        game = ScreenGame(port)
        pressed, rom = 0, None if self.settings.rom is None else os.fspath(self.settings.rom)
        try:
            apple = _titles(self.listing, rom, self.settings.cpu).game(script.seed)
            while not (found := list(self._contrasts(apple, game, port, script.seed))):
                if game.over or pressed == len(script.keys):
                    return Outcome(script, len(game.picks), [])
                pressed += 1
                _press(script.keys[pressed - 1], apple, game)
        except ListingError as error:
            found = [Contrast("the game", str(error).removeprefix("the listing "), _progress(game))]
        keys = script.keys[:pressed]
        within_a_round = bool(keys) and keys[-1] not in MOVE_KEYS
        return Outcome(script._replace(keys=keys), len(game.picks) + within_a_round, found)

    def _contrasts(
        self, apple: ListingPlayer, game: ScreenGame, port: Supervised, seed: int | None
    ) -> Iterator[Contrast]:
        if (len(apple.picks), apple.over) != (len(game.picks), game.over):
            yield Contrast("the game", _progress(apple), _progress(game))
        elif apple.picks[-1:] != game.picks[-1:]:
            yield from side_contrasts("pick", apple.picks[-1], game.picks[-1])
            yield from explain_pick(
                self.settings.port(seed), game.picks, apple.picks[-1][1], self._has_doubles
            )
        if (scores := apple.scores) != game.scores:
            yield from side_contrasts("score", scores, game.scores)
        if weights := offered_weights(port):
            yield from islice(_weight_contrasts(apple, weights), MOST_SHOWN)
        if (page := apple.text_page) != game.text_page:
            yield from islice(row_contrasts(page, game.text_page), MOST_SHOWN)


def _press(key: str, apple: ListingPlayer, game: ScreenGame) -> None:
    """Press a key on both sides. If the port picks wrongly and then fails, the wrong pick is what counts."""
    try:
        game.press(key)
    except FailedPlayerError:
        apple.press(key)
        if apple.picks == game.picks:
            raise
    else:
        apple.press(key)


def _progress(side: ListingPlayer | ScreenGame) -> str:
    played = len(side.picks)
    return f"is over after round {played}" if side.over else f"waits for a key in round {played + 1}"


def _weight_contrasts(apple: ListingPlayer, weights: Mapping[Cell, float]) -> Iterator[Contrast]:
    px = game_array(apple.machine, "PX", dimensions=3)
    if px.data == b"".join(map(_packed, weights.values())):
        return
    # Bytes can differ where values do not: in a zero's leftover mantissa, or an array of another size.
    for cell, ours in weights.items():
        name = "PX({},{},{})".format(*cell)
        try:
            theirs = float(px[cell])
        except IndexError:
            yield Contrast(name, "is outside the array", weight_text(ours))
        else:
            if packed(theirs) != packed(ours):
                yield Contrast(name, weight_text(theirs), weight_text(ours))
                yield from explain_weight(theirs, ours)
