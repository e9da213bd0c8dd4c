import sys
from pathlib import Path

from emu.porting import assert_proved

HERE = Path(__file__).parent


def test_the_port_is_proved():
    assert_proved(HERE / "fishing.bas", [sys.executable, HERE / "fishing.py"])
