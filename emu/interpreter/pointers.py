"""Tells whether a program has POKEd one of Applesoft's own pointers out of range.

Following such a pointer makes Python raise an IndexError or the like. So does a bug of ours, and that must
never be blamed on the program.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import prod

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import (
    ARRAYS,
    DATA_POINTER,
    ERROR_STATEMENT,
    FREE_SPACE,
    HANDLER_TEXT,
    HEAP,
    HIMEM,
    INPUT_POINTER,
    MEMORY_TOP,
    NEXT_TEMPORARY,
    PROGRAM,
    PROGRAM_END,
    SHAPE_TABLE,
    STATEMENT_START,
    TEMPORARIES,
    TEXT_POINTER,
    VARIABLES,
    word,
)
from emu.applesoft.names import ELEMENT_SIZES, Kind, kind_of
from emu.applesoft.readout import array_headers, variable_slots
from emu.applesoft.tokens import read_lines
from emu.errors import Note, NoteKind, Remedy

_RISING = (VARIABLES, ARRAYS, FREE_SPACE)
_INTO_RAM = (
    *(PROGRAM, *_RISING, HEAP, HIMEM, PROGRAM_END),
    *(TEXT_POINTER, STATEMENT_START, ERROR_STATEMENT, HANDLER_TEXT, DATA_POINTER, INPUT_POINTER, SHAPE_TABLE),
)


def damaged(location: int) -> UnsupportedError:
    cause = f"the program has damaged Applesoft's own pointers, at location {location}"
    return UnsupportedError(Note(cause, "; to see what follows, ", Remedy.TRY_A_ROM), NoteKind.DAMAGED)


def stray_pointer(ram: bytearray) -> int | None:
    """Return the location of a pointer that is out of range, if there is one."""
    return next(_stray_pointers(ram), None)


def _stray_pointers(ram: bytearray) -> Iterator[int]:
    yield from (cell for cell in _INTO_RAM if word(ram, cell) > MEMORY_TOP)
    yield from (upper for lower, upper in pairwise(_RISING) if word(ram, lower) > word(ram, upper))
    if not word(ram, PROGRAM):
        yield PROGRAM
    if ram[NEXT_TEMPORARY] not in (*TEMPORARIES, TEMPORARIES.stop):
        yield NEXT_TEMPORARY
    yield from (link for link, _ in read_lines(ram, word(ram, PROGRAM)) if word(ram, link) > MEMORY_TOP)
    for key, address in variable_slots(ram):
        yield from _stray_in_a_value(ram, kind_of(key), address)
    for key, extents, start in array_headers(ram):
        size = ELEMENT_SIZES[kind_of(key)]
        end = start + size * prod(extents)
        if end > MEMORY_TOP:
            yield start - 2
            continue
        for address in range(start, end, size):
            yield from _stray_in_a_value(ram, kind_of(key), address)


def _stray_in_a_value(ram: bytearray, kind: Kind, address: int) -> list[int]:
    """A string points to its characters, and a function to its formula and its parameter."""
    offsets = {Kind.STRING: (1,), Kind.FUNCTION: (0, 2)}.get(kind, ())
    return [address + offset for offset in offsets if word(ram, address + offset) > MEMORY_TOP]
