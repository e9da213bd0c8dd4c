"""Plays one game on a listing and a port side by side, and compares them after every key."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from os import PathLike
from typing import NamedTuple

from emu.applesoft.floats import packed
from emu.applesoft.numerals import format_number
from emu.hardware.text_page import COLUMNS, ROWS, screen_rows
from emu.listing import Listing
from pyundercut.original import Original
from pyundercut.prices.listing import ListingError, ListingPlayer, game_array
from pyundercut.prices.screen import MOVE_KEYS, ScreenGame
from pyundercut.verify.scripts import Script

Port = Callable[[int | None], Original]

MOST_SHOWN = 3  # of the weights that differ, and of the rows

# A round changes one weight, so nearly all are packed already.
_packed = lru_cache(maxsize=512)(packed)


class Contrast(NamedTuple):
    """A contrast is one thing on which the two sides differ."""

    what: str
    listing: str
    port: str

    def __str__(self) -> str:
        return f"{self.what}\n  listing  {self.listing}\n  port     {self.port}"


class Outcome(NamedTuple):
    script: Script  # cut short after the key that showed a difference
    round: int  # the last played, or the one that differs; 0 is before the first key
    contrasts: list[Contrast]


class Lockstep(NamedTuple):
    listing: Listing
    port: Port
    rom: str | PathLike[str] | None
    cpu: str | None

    def play(self, script: Script) -> Outcome:
        port = self.port(script.seed)
        game = ScreenGame(port)
        pressed = 0
        try:
            apple = ListingPlayer(self.listing, script.seed, self.rom, self.cpu)
            while not (found := list(_contrasts(apple, game, port))):
                if game.over or pressed == len(script.keys):
                    return Outcome(script, len(game.picks), [])
                key = script.keys[pressed]
                pressed += 1
                game.press(key)
                apple.press(key)
        except ListingError as error:
            found = [Contrast("the game", str(error).removeprefix("the listing "), _progress(game))]
        keys = script.keys[:pressed]
        within_a_round = bool(keys) and keys[-1] not in MOVE_KEYS
        return Outcome(script._replace(keys=keys), len(game.picks) + within_a_round, found)

    def simplify(self, outcome: Outcome) -> Outcome:
        """Show the same difference without the ignored keys that have no part in it."""
        keys = outcome.script.keys
        plainer = "".join(key for key in keys[:-1] if key in MOVE_KEYS) + keys[-1:]
        if plainer != keys:
            again = self.play(outcome.script._replace(keys=plainer))
            if (again.round, again.contrasts) == (outcome.round, outcome.contrasts):
                return again
        return outcome


def _contrasts(apple: ListingPlayer, game: ScreenGame, port: Original) -> Iterator[Contrast]:
    if (len(apple.picks), apple.over) != (len(game.picks), game.over):
        yield Contrast("the game", _progress(apple), _progress(game))
    elif apple.picks[-1:] != game.picks[-1:]:
        yield from _side_contrasts("pick", apple.picks[-1], game.picks[-1])
    if (scores := apple.scores) != game.scores:
        yield from _side_contrasts("score", scores, game.scores)
    yield from islice(_weight_contrasts(apple, port), MOST_SHOWN)
    if (page := apple.text_page) != game.text_page:
        yield from islice(_row_contrasts(page, game.text_page), MOST_SHOWN)


def _progress(side: ListingPlayer | ScreenGame) -> str:
    played = len(side.picks)
    return f"is over after round {played}" if side.over else f"waits for a key in round {played + 1}"


def _side_contrasts(what: str, listing: tuple[float, float], port: tuple[int, int]) -> Iterator[Contrast]:
    for side, theirs, ours in zip(("human", "computer"), listing, port, strict=True):
        if theirs != ours:
            yield Contrast(f"the {side}'s {what}", str(theirs), str(ours))


def _weight_contrasts(apple: ListingPlayer, port: Original) -> Iterator[Contrast]:
    px = game_array(apple.machine, "PX", dimensions=3)
    if px.data == b"".join(map(_packed, port.px.values())):
        return
    # Bytes can differ where values do not: in a zero's leftover mantissa, or an array of another size.
    for cell, ours in port.px.items():
        name = "PX({},{},{})".format(*cell)
        try:
            theirs = float(px[cell])
        except IndexError:
            yield Contrast(name, "is outside the array", _weight_text(ours))
        else:
            if packed(theirs) != packed(ours):
                yield Contrast(name, _weight_text(theirs), _weight_text(ours))


def _weight_text(weight: float) -> str:
    """Show a weight with its five bytes, because two weights that print alike may still differ."""
    return f"{format_number(weight):<11} bytes {packed(weight).hex(' ').upper()}"


def _row_contrasts(listing: bytes, port: bytes) -> Iterator[Contrast]:
    for row in range(ROWS):
        theirs, ours = (page[row * COLUMNS : (row + 1) * COLUMNS] for page in (listing, port))
        if theirs != ours:
            yield Contrast(f"row {row + 1} of the screen", _row_text(theirs), _row_text(ours))


def _row_text(codes: bytes) -> str:
    """Show the row between bars, then whatever in it is inverse or flashing."""
    text = screen_rows(codes)[0].ljust(COLUMNS)
    shown = f"|{text}|"
    for top_bits, style in enumerate(("inverse", "flashing")):
        if marked := "".join(glyph for glyph, code in zip(text, codes, strict=True) if code >> 6 == top_bits):
            shown += f" {style} {marked!r}"
    return shown
