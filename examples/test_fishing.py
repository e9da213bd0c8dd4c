import sys
from pathlib import Path

import pytest

from emu.porting import assert_same_output, stored_scripts

HERE = Path(__file__).parent
PORT = [sys.executable, HERE / "fishing.py"]


@pytest.mark.parametrize("script", stored_scripts(HERE / "fishing-scripts.json"))
def test_the_port_does_what_the_listing_does(script):
    assert_same_output(
        HERE / "fishing.bas", PORT, script, share_rnd=True, accepted=HERE / "fishing-wording.toml"
    )
