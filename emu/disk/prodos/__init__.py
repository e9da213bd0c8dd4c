"""A ProDOS volume, in three layers: `reading`, `space` for the blocks of a file, and `writing`."""

from emu.disk.prodos.layout import BLOCK_SIZE, TYPES, details
from emu.disk.prodos.writing import Prodos

__all__ = ["BLOCK_SIZE", "TYPES", "Prodos", "details"]
