"""Makes mutants of a listing: copies with one slip of the kind that a porter makes.

Each is a patch of a few bytes that leaves every address as it was, so it can be put into any snapshot.
"""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from emu.applesoft import spans
from emu.applesoft.lexer import zones
from emu.applesoft.memory import INPUT_BUFFER, PROGRAM, PROGRAM_START
from emu.applesoft.model import Site
from emu.applesoft.names import kind_of
from emu.applesoft.reach import Reach
from emu.applesoft.syntax import Action, Binary, Function, Join, Number, Variable
from emu.applesoft.tokens import TOKENS, Line, Zone, link, tokenize
from emu.applesoft.walk import nodes

# The others only move the cursor, size an array, or work the hardware, and none of that is compared.
_MUTATED = ("LET", "IF", "PRINT", "FOR", "ON GOTO", "ON GOSUB", "DEF")
_SWAPS = {"+": "-", "-": "+", "*": "/", "/": "*", "AND": "OR", "OR": "AND"}
_SWAPS |= {"< ": "<=", "> ": ">=", "<=": "< ", ">=": "> ", "=<": "< ", "=>": "> "}
_SPACE, _LONGEST_LINE, _NEARBY = b" ", 230, 6  # statements each way, from which another variable is taken


def _tokens(text: str) -> bytes:
    return tokenize(text.encode()) + _SPACE * text.endswith(" ")


_PATCHES = {_tokens(old): _tokens(new) for old, new in _SWAPS.items()}
_OPERATOR = re.compile(b"|".join(map(re.escape, _PATCHES)))
_RELATIONS = _tokens("<=>")
_LONE_SIGN = re.compile(b"(?<![%s])[%s](?![%s])" % (_RELATIONS, _tokens("<>"), _RELATIONS))


class Mutant(NamedTuple):
    site: Site
    patch: tuple[int, bytes]  # an address, and the bytes to put there


def with_room(reach: Reach) -> tuple[Line, ...]:
    """Put a space after each `<` and `>`, where `=` can go, unless the program might notice."""
    lines = tuple(reach.program.lines)
    roomy = tuple(map(_spaced, lines))
    own = spans.span([(PROGRAM, INPUT_BUFFER - 1), (PROGRAM_START - 1, len(link(roomy, 0)) + PROGRAM_START)])
    for site in reach.facts:
        places = [call.arguments[0] for call in site.calls("PEEK")]
        places += site.actions[0].arguments[:1] if site.verb in ("POKE", "CALL", "LOMEM:", "HIMEM:") else ()
        if site.calls("FRE") or any(spans.overlap(reach.value(each, site), own).pieces for each in places):
            return lines
    return roomy


def _spaced(line: Line) -> Line:
    zone = zones(line.body)
    body = _LONE_SIGN.sub(lambda sign: sign[0] + _SPACE * (zone[sign.start()] is Zone.CODE), line.body)
    return Line(line.number, body) if len(body) <= _LONGEST_LINE else line


def mutants(reach: Reach, random: Random) -> Iterator[Mutant]:
    sites = [site for site in reach.program.values() if site in reach.facts]
    for index, site in enumerate(sites):
        uses = (use for each in sites[max(index - _NEARBY, 0) : index + _NEARBY] for use in each.uses())
        nearby = [use.variable for use in uses if not use.subscripts]
        for action in site.actions:
            for position, text in _slips(site, action, nearby, random) if action.verb in _MUTATED else ():
                yield Mutant(site, (site.body_address + position, text))


def _slips(site: Site, action: Action, nearby: list[Variable], random: Random) -> Iterator[tuple[int, bytes]]:
    found, zone = list(nodes(action.arguments)), zones(site.body)
    joins = any(isinstance(node, Join) for node in found)
    is_never_equal = bool(site.calls("RND") and not site.calls("INT")) and Binary in map(type, found)
    for sign in _OPERATOR.finditer(site.body, action.position, action.end):
        is_idle = joins if sign[0][0] == TOKENS["+"] else is_never_equal and sign[0][0] in _RELATIONS
        if zone[sign.start()] is Zone.CODE and not is_idle:
            yield sign.start(), _PATCHES[sign[0]]
    if action.verb == "LET":
        yield action.position, _SPACE * (action.end - action.position)
    idle = [node.arguments[0] for node in found if isinstance(node, Function) and node.keyword == "RND"]
    idle += action.arguments[: {"FOR": 1, "DEF": 2}.get(action.verb, 0)]
    for node in (node for node in found if node not in idle):
        if isinstance(node, Number) and (digit := re.search(rb"\d(?=\D*$)", node.spelling)):
            yield node.position + digit.start(), b"8" if digit[0] == b"9" else bytes([digit[0][0] + 1])
        elif isinstance(node, Variable):
            others = [it.name for it in nearby if _may_stand_for(it, node)]
            if others:
                yield node.position, random.choice(others).ljust(len(node.name)).encode()


def _may_stand_for(other: Variable, own: Variable) -> bool:
    return (
        other.key != own.key and kind_of(other.key) is kind_of(own.key) and len(other.name) <= len(own.name)
    )
