import os
from pathlib import Path

import pytest
from hypothesis import settings

from emu import Machine

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def rom():
    """The path of a real Apple ][+ ROM."""
    if not os.environ.get("APPLE2_ROM"):
        pytest.skip("set APPLE2_ROM to the path of an Apple ][+ ROM")
    return Path(os.environ["APPLE2_ROM"])


@pytest.fixture(params=["interpreter", "rom"])
def machine(request):
    """A fresh machine of each engine."""
    return Machine(request.getfixturevalue("rom") if request.param == "rom" else None)
