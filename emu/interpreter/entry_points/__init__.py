"""The routines of the ROM that the interpreter stands in for, by address.

Each does what it was seen to do on a real machine. The names in brackets are those of Apple's manuals.
"""

from emu.interpreter.entry_points import (
    graphics,
    instructions,
    numbers,
    program,
    restarts,
    strings,
    system,
    text,
    values,
)

ENTRY_POINTS = {
    address: entry
    for subject in (text, graphics, values, numbers, strings, instructions, system, restarts, program)
    for address, entry in subject.ENTRY_POINTS.items()
}
