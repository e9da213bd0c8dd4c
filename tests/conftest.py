import itertools
import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from emu import Machine

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

# Some tests hang up on a command, which under nohup would inherit SIG_IGN. It inherits no handler.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


TESTS_BEGUN = itertools.count()
LEFT_OUT = pytest.StashKey[int]()


def needs_a_rom(item):
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return "rom" in item.fixturenames or any(isinstance(value, str) and value == "rom" for value in values)


def pytest_collection_modifyitems(config, items):
    """Without a ROM, leave out the tests that need one, so that the skips that remain can be read."""
    if not os.environ.get("APPLE2_ROM"):
        kept = [item for item in items if not needs_a_rom(item)]
        config.stash[LEFT_OUT] = len(items) - len(kept)
        getattr(config, "workeroutput", {})["left out"] = len(items) - len(kept)
        items[:] = kept


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """With pytest-xdist, only the workers collect."""
    node.config.stash[LEFT_OUT] = getattr(node, "workeroutput", {}).get("left out", 0)


def pytest_terminal_summary(terminalreporter, config):
    if count := config.stash.get(LEFT_OUT, 0):
        terminalreporter.write_line(f"Left out {count} tests that need a ROM. Set APPLE2_ROM to run them.")


@pytest.fixture(scope="session")
def rom():
    """The path of a real Apple ][+ ROM."""
    if not os.environ.get("APPLE2_ROM"):
        pytest.skip("set APPLE2_ROM to the path of an Apple ][+ ROM")
    return Path(os.environ["APPLE2_ROM"])


@pytest.fixture(params=["interpreter", "rom"])
def rom_or_none(request):
    """What `Machine` takes to choose each engine."""
    return request.getfixturevalue("rom") if request.param == "rom" else None


@pytest.fixture
def machine(rom_or_none):
    """A fresh machine of each engine."""
    return Machine(rom_or_none)


@pytest.fixture(autouse=True)
def recovery_folder(monkeypatch, tmp_path_factory):
    """No test, and no process that one starts, may touch the user's own recovery copies."""
    folder = tmp_path_factory.getbasetemp() / f"recovery-{next(TESTS_BEGUN)}"
    monkeypatch.setenv("APPLESOFT_RECOVERY", str(folder))
    return folder
