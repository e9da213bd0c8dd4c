"""The engine that runs the user's own Apple ][+ ROM on a 6502."""

from emu.rom.engine import RomEngine
from emu.rom.image import read_rom

__all__ = ["RomEngine", "read_rom"]
