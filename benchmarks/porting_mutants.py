"""Changes a listing by one operator, or rewords its messages, and runs the result as a port of itself."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from emu.applesoft.syntax import Text
from emu.applesoft.tokens import TOKENS, Line
from emu.compare.comparison import Comparison
from emu.compare.listing_run import ListingRun
from emu.compare.port import Port, PortRun
from emu.compare.trial import Trial, trial_of
from emu.compare.verdict import Wording
from emu.explore.sites import Sites
from emu.explore.subject import Subject
from emu.listing import Listing

_SWAPS = {TOKENS[one]: TOKENS[other] for one, other in ("+-", "-+", "<>", "><")}
_NOT_EQUAL = {TOKENS["<"], TOKENS[">"]}

Place = tuple[int, int]  # the index of a line, and a position in it


def operators(listing: Listing, most: int) -> list[Place]:
    """Choose places for a mutation. `<>` is left alone, since `><` means the same."""
    places = [
        (index, position)
        for index, (_, body) in enumerate(listing.lines)
        for position, token in enumerate(body)
        if token in _SWAPS and not set(body[max(position - 1, 0) : position + 2]) >= _NOT_EQUAL
    ]
    return sorted(Random(0).sample(places, min(most, len(places))))


def mutant(listing: Listing, place: Place) -> Listing:
    index, position = place
    number, body = listing.lines[index]
    changed = Line(number, body[:position] + bytes([_SWAPS[body[position]]]) + body[position + 1 :])
    return Listing((*listing.lines[:index], changed, *listing.lines[index + 1 :]))


def reworded(listing: Listing) -> Listing:
    """Write backwards every word that PRINT and INPUT quote. The operators stay in their places."""
    bodies = {line.number: bytearray(line.body) for line in listing.lines}
    for site in Sites(listing).values():
        for action in site.actions:
            if (
                action.verb in ("PRINT", "INPUT")
                and action.arguments
                and isinstance(action.arguments[0], Text)
            ):
                start, length = action.arguments[0]
                body = bodies[site.line]
                words = re.sub(rb"[A-Z]+", lambda word: word[0][::-1], bytes(body[start : start + length]))
                body[start : start + length] = words
    return Listing(tuple(Line(number, bytes(body)) for number, body in bodies.items()))


class OwnPort:
    """Holds the listing's runs, and compares other listings with them."""

    def __init__(self, subject: Subject, runs: Sequence[ListingRun]) -> None:
        self._subject, self._runs = subject, runs

    def comparison(self, port: Listing) -> Comparison:
        return Comparison(self._subject, Port(()), self._trials(port))

    def is_caught(self, port: Listing, right: Sequence[str], accepted: Sequence[Wording]) -> bool:
        """Say whether any script shows a bug. `right` is what the port prints without the mutation."""
        for trial, text in zip(self._trials(port), right, strict=True):
            if trial.port.text != text:
                differences = Comparison(self._subject, Port(()), [trial]).verdict(accepted).differences
                if differences:
                    return True
        return False

    def texts(self, port: Listing) -> list[str]:
        return [trial.port.text for trial in self._trials(port)]

    def _trials(self, port: Listing) -> Iterator[Trial]:
        machine = Subject(port).machine()
        switched_on = machine.snapshot()
        for run in self._runs:
            machine.restore(switched_on)
            machine.start(run.script.seed)
            machine.type(run.script.keys)
            result = machine.run(self._subject.max_seconds)
            yield trial_of(run, PortRun(result.text))
