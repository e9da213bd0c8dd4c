"""Changes a listing by one operator, or rewords its messages, and runs the result as a port of itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from emu.applesoft.model import Program, Site
from emu.applesoft.names import name_key
from emu.applesoft.syntax import Number, Text, Variable
from emu.applesoft.tokens import TOKENS, Line, detokenize, tokenize
from emu.applesoft.walk import nodes
from emu.listing import Listing
from emu.machine import Machine, Snapshot
from emu.porting.compare.comparison import Comparison
from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import Wording
from emu.porting.gaps import reach_of
from emu.porting.port import Port, PortRun
from emu.porting.runner import ListingRun
from emu.porting.script import Script
from emu.porting.subject import Subject

_SWAPS = {TOKENS[one]: TOKENS[other] for one, other in ("+-", "-+", "<>", "><")}
_NOT_EQUAL = {TOKENS["<"], TOKENS[">"]}
_SHARE_OF_DIGITS = 0.5
_SIGNS = re.compile(b"[%s]+|[%s]" % (tokenize(b"<=>"), tokenize(b"+-*/")))
_SIGN_SLIPS = {
    tokenize(old): (kind, tokenize(new))
    for kind, pairs in (("operator", b"+ - - + * + / *"), ("edge", b"< <= <= < > >= >= >"))
    for old, new in zip(pairs.split()[::2], pairs.split()[1::2], strict=True)
}

TokenAt = tuple[int, int]  # the index of a line, and a position in it


def operators(listing: Listing, most: int) -> list[TokenAt]:
    """Choose places for a mutation. `<>` is left alone, since `><` means the same."""
    places = [
        (index, position)
        for index, (_, body) in enumerate(listing.lines)
        for position, token in enumerate(body)
        if token in _SWAPS and not set(body[max(position - 1, 0) : position + 2]) >= _NOT_EQUAL
    ]
    return sorted(Random(0).sample(places, min(most, len(places))))


def mutant(listing: Listing, place: TokenAt) -> Listing:
    index, position = place
    number, body = listing.lines[index]
    changed = Line(number, body[:position] + bytes([_SWAPS[body[position]]]) + body[position + 1 :])
    return Listing((*listing.lines[:index], changed, *listing.lines[index + 1 :]))


def other_mutants(listing: Listing, lines: Sequence[int], random: Random) -> Iterator[Listing]:
    """Yield, without end, listings with a slip in one of these lines: a digit changed, or the line lost."""
    indexes = [index for index, line in enumerate(listing.lines) if line.number in lines]
    while True:
        number, body = listing.lines[index := random.choice(indexes)]
        digits = [at for at, byte in enumerate(body) if chr(byte) in "012345678"]
        if digits and random.random() < _SHARE_OF_DIGITS:
            at = random.choice(digits)
            body = body[:at] + bytes([body[at] + 1]) + body[at + 1 :]
        else:
            body = bytes([TOKENS["REM"]])
        yield Listing((*listing.lines[:index], Line(number, body), *listing.lines[index + 1 :]))


def reworded(listing: Listing) -> Listing:
    """Write backwards every word that PRINT and INPUT quote. The operators stay in their places."""
    bodies = {line.number: bytearray(line.body) for line in listing.lines}
    for site in Program(listing.lines).values():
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
        return Comparison(self._subject, Port(()), self._trials(port, self._runs))

    def catches(self, port: Listing, place: TokenAt, accepted: Sequence[Wording]) -> bool:
        """Say whether any script shows a difference once the port is mutated in one place."""
        runs = [run for run in self._runs if port.lines[place[0]].number in run.reached]
        pairs = zip(self._trials(port, runs), self._trials(mutant(port, place), runs), strict=True)
        changed = (trial for right, trial in pairs if trial.text != right.text)
        return any(
            Comparison(self._subject, Port(()), [trial]).verdict(accepted).differences for trial in changed
        )

    def _trials(self, port: Listing, runs: Sequence[ListingRun]) -> Iterator[Trial]:
        return (Trial(run, PortRun(_printed(port, run.script))) for run in runs)


@lru_cache(maxsize=4)
def _switched_on(listing: Listing) -> tuple[Machine, Snapshot]:
    machine = Subject(listing).machine()
    return machine, machine.snapshot()


@lru_cache(maxsize=256)
def _printed(listing: Listing, script: Script) -> str:
    machine, snapshot = _switched_on(listing)
    machine.restore(snapshot)
    machine.start(script.seed)
    machine.type(script.keys)
    return machine.run().text


class Slip(NamedTuple):
    name: str  # its line, its place in the line, and what was changed
    line: int
    listing: Listing


def slips(listing: Listing, seed: str) -> Iterator[Slip]:
    """Make one mutant of each kind: an operator, the edge of a comparison, a constant and a name."""
    reach, random = reach_of(listing.lines), Random(seed)
    sites = [site for site in reach.program.values() if site in reach.facts]
    names = sorted({use.variable.name for site in sites for use in site.uses() if not use.subscripts})
    kinds: defaultdict[str, list[tuple[Site, int, bytes, bytes]]] = defaultdict(list)
    for site in sites:
        for action in (
            each for each in site.actions if each.verb in ("LET", "IF", "PRINT", "FOR", "ON GOTO")
        ):
            for found in _SIGNS.finditer(site.body, action.position, action.end):
                kind, new = _SIGN_SLIPS.get(found[0], ("", b""))
                kinds[kind].append((site, found.start(), found[0], new))
            for node in nodes(action.arguments[action.verb in ("LET", "FOR") :]):
                if isinstance(node, Number) and not site.body[: node.position].endswith(tokenize(b"RND(")):
                    kinds["constant"].append(
                        (site, node.position, node.spelling, _other_number(node, random))
                    )
                elif isinstance(node, Variable) and (
                    others := [it for it in names if _is_like(it, node.name)]
                ):
                    kinds["name"].append(
                        (site, node.position, node.name.encode(), random.choice(others).encode())
                    )
    for kind in sorted(filter(None, kinds)):
        site, at, old, new = random.choice(kinds[kind])
        changed = Line(site.line, site.body[:at] + new + site.body[at + len(old) :])
        lines = tuple(changed if line.number == site.line else line for line in listing.lines)
        name = f"{site.line}:{at} {detokenize(old).replace(' ', '')} {detokenize(new).replace(' ', '')}"
        yield Slip(name, site.line, Listing(lines))


def _other_number(number: Number, random: Random) -> bytes:
    value = round(number.value, 8)
    other = value + random.choice((1, -1) if value else (1,)) if value.is_integer() else value * 1.05
    return tokenize(f"{other:.8G}".encode())


def _is_like(name: str, own: str) -> bool:
    return name_key(name) != name_key(own) and name.endswith("$") == own.endswith("$")
