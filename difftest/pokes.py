"""Turns the grammar's [bracketed] 6502 code and data into POKEs."""

import re

from py65.assembler import Assembler
from py65.devices.mpu6502 import MPU

ROUTINE_START = 768

_BRACKETS = re.compile(r"\[(?:(\d+): )?(.*?)\]")
_RELATIVE = re.compile(r"\*([+-]\d+)")
_DECIMAL = re.compile(r"(?<=#)\d+")


def assemble(source: str, address: int) -> bytes:
    """Assemble instructions and bytes with "; " between them. $ marks hexadecimal, and * is this address."""
    assembler, code = Assembler(MPU()), bytearray()
    for item in source.split("; "):
        here = address + len(code)
        if item.isdigit():
            code.append(int(item))
            continue
        if distance := _RELATIVE.search(item):
            item = item.replace(distance[0], f"${here + int(distance[1]):04X}")
        code.extend(assembler.assemble(_DECIMAL.sub(lambda number: f"${int(number[0]):02X}", item), here))
    return bytes(code)


def with_pokes(text: str) -> str:
    return _BRACKETS.sub(_pokes, text)


def _pokes(brackets: re.Match[str]) -> str:
    start = int(brackets[1] or ROUTINE_START)
    return ":".join(f"POKE {at},{byte}" for at, byte in enumerate(assemble(brackets[2], start), start))
