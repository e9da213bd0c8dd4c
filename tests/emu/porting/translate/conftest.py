import subprocess
import sys

import pytest

from emu.listing import read_listing
from emu.porting.translate import translate


@pytest.fixture
def played(tmp_path):
    """Translate a listing, and run the port with no packages at hand. Returns its output and its errors."""

    def call(listing, keys="", is_exact=False):
        source = translate(read_listing(listing), is_exact=is_exact).text
        command = [sys.executable, *["-I", "-S"] * (not is_exact), "-c", source]
        done = subprocess.run(command, input=keys, capture_output=True, text=True, cwd=tmp_path, timeout=60)
        assert bool(done.returncode) == bool(done.stderr)
        return done.stdout, done.stderr.strip()

    return call
