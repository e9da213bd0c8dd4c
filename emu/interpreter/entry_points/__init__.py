"""The routines of the ROM that the interpreter stands in for, by address.

Each does what it was seen to do on a real machine. The names in brackets are those of Apple's manuals.
"""

from emu.interpreter.entry_points import graphics, system, text, values

ENTRY_POINTS = text.ENTRY_POINTS | graphics.ENTRY_POINTS | values.ENTRY_POINTS | system.ENTRY_POINTS
