"""A 48K Apple ][+ that runs Applesoft listings, on your own ROM or on a built-in interpreter."""

from emu.errors import InputError
from emu.machine import Machine, Result, Snapshot

__all__ = ["InputError", "Machine", "Result", "Snapshot"]
