"""A 48K Apple ][+ that runs Applesoft listings, on your own ROM or on a built-in interpreter."""

from typing import TYPE_CHECKING

from emu.errors import InputError

__all__ = ["InputError", "Machine", "Result", "Snapshot"]

if TYPE_CHECKING:
    from emu.machine import Machine, Result, Snapshot
else:

    def __getattr__(name: str) -> object:
        """Load the machine on first use, since a port or a command may need only a small part of `emu`."""
        if name not in __all__:
            raise AttributeError(f"module 'emu' has no attribute {name!r}")
        from emu import machine

        return getattr(machine, name)
