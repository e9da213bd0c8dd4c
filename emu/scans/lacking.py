"""Finds uses of what this machine, or its built-in interpreter, does not have."""

from collections.abc import Iterator

from emu.applesoft.parser import CASSETTE_KEYWORDS
from emu.applesoft.routines import IDENTIFICATION, OFFERED
from emu.applesoft.syntax import Action, Function, Node, Text
from emu.applesoft.walk import constant, nodes
from emu.errors import Remedy
from emu.peripherals import PRINTER_SLOT
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

_CARDS = range(0xC100, 0xD000)
_ROM = range(0xD000, 0x10000)
_AMPERSAND_JUMP = range(1013, 1016)
_EIGHTY_COLUMN_SLOT, _DISK_SLOT = 3, 6
_CTRL_D = 4
_WITH_DISK = Remedy.ADD_A_DRIVE
_WITH_ROM = Remedy.TRY_A_ROM


def lacking(facts: Facts) -> Iterator[Finding]:
    """Report each thing that is lacking once, where it is first used."""
    poked = {_address(action.arguments[0]) for _, action in facts.actions if action.verb == "POKE"}
    calls = any(action.verb == "CALL" for _, action in facts.actions)
    may_set_ampersand = calls or not poked.isdisjoint([None, *_AMPERSAND_JUMP])
    told = set()
    for line, action in facts.actions:
        lacks = list(_lacks(action))
        if _starts_disk_command(line, action):
            lacks.append(("Ctrl-D starts a disk command, which needs a disk", _WITH_DISK))
        if action.verb == "&" and not may_set_ampersand:
            lacks.append(("& needs a machine-code routine, and the program sets none up", ""))
        for cause, fix in lacks:
            if cause not in told and not (facts.has_disk and fix == _WITH_DISK):
                told.add(cause)
                yield line.warning("unsupported", line.columns(action.position, action.end), cause, fix)


def _address(node: Node) -> int | None:
    value = constant(node)
    return None if value is None else int(value // 1) % 0x10000


def _lacks(action: Action) -> Iterator[tuple[str, str]]:
    if action.verb in CASSETTE_KEYWORDS:
        yield f"{action.verb} needs a cassette, and this machine has none", ""
    elif action.verb in ("PR#", "IN#") and (slot := constant(action.arguments[0])):
        yield _lacks_card(f"{action.verb} {slot:g}", slot)
    elif action.verb == "CALL" and (address := _address(action.arguments[0])) is not None:
        if address in _CARDS:
            yield _lacks_card(f"CALL to ${address:04X}", address >> 8 & 0xF)
        elif address in _ROM and address not in OFFERED:
            yield f"the built-in interpreter does not offer the ROM's routine at ${address:04X}", _WITH_ROM
    for node in nodes(action.arguments):
        match node:
            case Function("PEEK", (where,)) if (
                at := _address(where) or 0
            ) in _ROM and at not in IDENTIFICATION:
                yield "this reads the ROM, which the built-in interpreter does not have", _WITH_ROM


def _lacks_card(use: str, slot: float) -> tuple[str, str]:
    if slot == PRINTER_SLOT:
        return f"{use} needs a printer", Remedy.ADD_A_PRINTER
    if slot == _DISK_SLOT:
        return f"{use} needs a disk drive", _WITH_DISK
    card = "an 80-column card" if slot == _EIGHTY_COLUMN_SLOT else "a card"
    return f"{use} needs {card} in slot {slot:g}, and this machine has none", "take it out"


def _starts_disk_command(line: SourceLine, action: Action) -> bool:
    for node in nodes(action.arguments[-1:] if action.verb in ("PRINT", "LET") else ()):
        if isinstance(node, Function) and node.keyword == "CHR$" and constant(node.arguments[0]) == _CTRL_D:
            return True
        if isinstance(node, Text) and node.length and line.body[node.position] == _CTRL_D:
            return True
    return False
