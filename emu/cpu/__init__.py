"""Two 6502 cores behind one protocol: py65, which is the reference, and a compiled one."""

from collections.abc import Iterable

from emu.cpu.core import Cpu
from emu.errors import InputError
from emu.hardware.bus import Bus


def make_cpu(bus: Bus, name: str | None, onlookers: Iterable[int] = ()) -> Cpu:
    """Return the core called "py65" or "fast", or for None the fastest installed.

    An instruction at an address in `onlookers` sees the keyboard's latch, but draws no key from its script.
    """
    if name not in (None, "py65", "fast"):
        raise InputError(f"there is no 6502 core called {name!r}; choose py65 or fast")
    if name != "py65" and _numba_is_installed():
        try:
            from emu.cpu.fast import FastCpu

            return FastCpu(bus, frozenset(onlookers))
        except (InputError, ImportError, OSError) as error:
            if name == "fast":
                raise InputError(f"the fast 6502 core cannot be used: {error}") from error
            bus.transcript.note(f"running on py65, since the fast 6502 core cannot be used: {error}")
    elif name == "fast":
        raise InputError('the fast 6502 core needs numba; add it with: pip install "numba>=0.60"')
    from emu.cpu.reference import ReferenceCpu

    return ReferenceCpu(bus, frozenset(onlookers))


def fast_core_is_compiled() -> bool:
    """Say whether the fast core can be had without the seconds that it takes to compile it."""
    if not _numba_is_installed():
        return False
    try:
        from emu.cpu.native import cached_code
    except (ImportError, OSError):
        return False
    return cached_code() is not None


def _numba_is_installed() -> bool:
    from importlib.util import find_spec

    return find_spec("numba") is not None
