import subprocess
import sys

import pytest

from emu.listing import read_listing
from emu.porting.translate import translate


@pytest.fixture
def played(tmp_path, tmp_path_factory):
    """Translate a listing, and run the port with no packages at hand. Returns its output and its errors."""
    port = tmp_path_factory.mktemp("port") / "port.py"

    def call(listing, keys="", is_exact=False):
        port.write_text(translate(read_listing(listing), is_exact=is_exact).text, encoding="utf-8")
        command = [sys.executable, *["-I", "-S"] * (not is_exact), port]
        done = subprocess.run(command, input=keys, capture_output=True, text=True, cwd=tmp_path, timeout=60)
        assert bool(done.returncode) == bool(done.stderr)
        return done.stdout, done.stderr.strip()

    return call
