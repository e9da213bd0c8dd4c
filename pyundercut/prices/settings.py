"""Which listing is played and on what machine, and how a command line says so."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from emu.host import shell_command
from emu.listing import Listing, read_listing
from pyundercut.original import Original, Variant
from pyundercut.prices.listing import prices_listing, without_intro
from pyundercut.prices.screen import MOVE_KEYS


class Settings(NamedTuple):
    listing: str | PathLike[str] | None = None  # an edited one: its text, or its Path
    variant: bool = False
    intro: bool = True
    rom: str | PathLike[str] | None = None
    cpu: str | None = None

    @property
    def port(self) -> type[Original]:
        return Variant if self.variant else Original

    def read_listing(self) -> Listing:
        listing = prices_listing(self.variant) if self.listing is None else read_listing(self.listing)
        return listing if self.intro else without_intro(listing)

    def command(self, verb: str, seed: int | None, keys: str, extra: Sequence[str] = ()) -> str:
        """Return the `undercut` command that plays these keys again. The listing must be a file."""
        words: list[str | Path] = ["undercut", verb, *extra]
        words += ["--variant"] * self.variant + ["--no-intro"] * (not self.intro)
        for flag, value in (("--listing", self.listing), ("--rom", self.rom)):
            if value is not None:
                words += [flag, Path(value)]
        if self.cpu is not None:
            words += ["--cpu", self.cpu]
        if seed is not None:
            words += ["--seed", str(seed)]
        if MOVE_KEYS.issuperset(keys):
            words += ["--moves", keys]
        else:
            # All but letters and digits are spelt out, so that any shell passes them on.
            words.append("--keys=" + "".join(key if key.isalnum() else f"\\x{ord(key):02x}" for key in keys))
        return shell_command(words)
