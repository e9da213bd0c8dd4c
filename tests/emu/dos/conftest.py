import pytest

from emu.disk import blank_disk


@pytest.fixture
def apple(machine):
    """A machine of each engine, with an empty disk in memory."""
    machine.insert(blank_disk())
    return machine
