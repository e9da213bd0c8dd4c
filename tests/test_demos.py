import pytest

from emu import shipped
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.video.frame import capture
from emu.video.pixels import pixels
from tests.support import ROOT, run


@pytest.mark.parametrize(
    ("name", "caption", "colours"),
    [
        ("rocket", "NEXT ONE AT 8", 2),
        ("sunset", "WISH YOU WERE HERE!", 8),
        ("string-art", "EVERY LINE IS STRAIGHT", 6),
        ("tune", "ODE TO JOY", 7),
        ("sketch", "LEFT BUTTON: PAINT    RIGHT: NEW COLOUR", 3),
    ],
)
def test_each_demo_draws_its_picture_and_ends(machine, name, caption, colours):
    result = run(machine, ROOT / "basic" / f"{name}.bas", keys=" ")
    assert result.stop == "end"
    assert caption in map(str.strip, result.screen)
    assert len(set(pixels(capture(machine)))) == colours


def test_the_sketch_paints_only_while_the_button_is_down(machine):
    run(machine, ROOT / "basic" / "sketch.bas", max_seconds=0.5)
    for paddle, down in [(0, False), (0, True), (0, False), (128, False), (255, False)]:
        machine.bus.paddles[:2], machine.bus.buttons[0] = [paddle, 0], down
        machine.advance(CYCLES_PER_SECOND // 4)
    assert machine.text_page[:40] == b"\x09" + bytes(38) + b"\x09"


def test_every_listing_that_describes_itself_is_a_demo():
    assert [demo.name for demo in shipped.demos()] == ["rocket", "sketch", "string-art", "sunset", "tune"]
    assert shipped.demos()[2][1:] == ("String art", "Straight hi-res lines that make curves")


@pytest.mark.parametrize("name", ["tune", "basic/tune.bas"])
def test_a_shipped_listing_has_two_names(name):
    assert shipped.named(name).read_bytes() == (ROOT / "basic" / "tune.bas").read_bytes()


@pytest.mark.parametrize("name", ["tune.bas", "mine/tune.bas", "../basic/tune.bas", "basic/tune", "", "*"])
def test_no_other_name_leads_to_one(name):
    assert shipped.named(name) is None
