"""Finds uses of what this machine, or its built-in interpreter, does not have."""

from collections.abc import Iterator

from emu.applesoft.parser import CASSETTE_KEYWORDS
from emu.applesoft.routines import OFFERED
from emu.applesoft.syntax import Action, Function, Node, Text
from emu.check.facts import Facts
from emu.check.findings import Finding
from emu.check.source import SourceLine
from emu.check.trees import constant, nodes

_CARDS = range(0xC100, 0xD000)
_ROM = range(0xD000, 0x10000)
_AMPERSAND_JUMP = range(1013, 1016)
_CTRL_D = 4
_WITH_ROM = "run it with --rom"


def lacking(facts: Facts) -> Iterator[Finding]:
    """Report each thing that is lacking once, where it is first used."""
    actions = [(line, action) for line, _, action in facts.steps]
    poked = {_address(action.arguments[0]) for _, action in actions if action.verb == "POKE"}
    may_set_ampersand = any(action.verb == "CALL" for _, action in actions) or poked & {
        None,
        *_AMPERSAND_JUMP,
    }
    told = set()
    for line, action in actions:
        lacks = list(_lacks(line, action))
        if action.verb == "&" and not may_set_ampersand:
            lacks.append(("& needs a machine-code routine, and the program sets none up", ""))
        for cause, fix in lacks:
            if cause not in told:
                told.add(cause)
                yield line.warning("unsupported", line.columns(action.position, action.end), cause, fix)


def _address(node: Node) -> int | None:
    value = constant(node)
    return None if value is None else int(value // 1) % 0x10000


def _lacks(line: SourceLine, action: Action) -> Iterator[tuple[str, str]]:
    if action.verb in CASSETTE_KEYWORDS:
        yield f"{action.verb} needs a cassette, and this machine has none", ""
    elif action.verb in ("PR#", "IN#") and (slot := constant(action.arguments[0])):
        yield f"{action.verb} {slot:g} needs a card in that slot, and this machine has none", "take it out"
    elif action.verb == "CALL" and (address := _address(action.arguments[0])) is not None:
        if address in _CARDS:
            yield f"${address:04X} is on a card, and this machine has none", ""
        elif address in _ROM and address not in OFFERED:
            yield f"the built-in interpreter does not offer the ROM's routine at ${address:04X}", _WITH_ROM
    for node in nodes(action.arguments):
        if (
            isinstance(node, Function)
            and node.keyword == "PEEK"
            and (_address(node.arguments[0]) or 0) in _ROM
        ):
            yield "this reads the ROM, which the built-in interpreter does not have", _WITH_ROM
    if action.verb in ("PRINT", "LET") and _starts_disk_command(line, action.arguments[-1]):
        yield "Ctrl-D starts a disk command, and this machine has no disk", ""


def _starts_disk_command(line: SourceLine, value: Node) -> bool:
    for node in nodes([value]):
        if isinstance(node, Function) and node.keyword == "CHR$" and constant(node.arguments[0]) == _CTRL_D:
            return True
        if isinstance(node, Text) and node.length and line.body[node.position] == _CTRL_D:
            return True
    return False
