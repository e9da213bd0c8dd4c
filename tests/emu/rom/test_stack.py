from emu.applesoft.memory import ARRAYS, VARIABLES, set_word
from emu.engine import OpenGosub, OpenLoop
from emu.rom.stack import read_frames

GOSUB_IN_20 = "b0 1400 2108 22d8"
FOR_IN_10 = "81 3808 8280000000 ff 8360000000 0a00 080d"  # TO 7 STEP -2
LEFTOVERS = "81 0000 b0 12"


def frames_of(*frames):
    memory, stack = bytearray(0x1000), bytes.fromhex("".join(frames))
    set_word(memory, VARIABLES, 0x836)
    set_word(memory, ARRAYS, 0x83D)
    memory[0x1F9 - len(stack) : 0x1F9] = stack
    return read_frames(memory, 248 - len(stack))


def test_frames_are_read_outermost_first_past_an_errors_leftovers():
    assert frames_of(GOSUB_IN_20, LEFTOVERS, FOR_IN_10) == [OpenLoop(10, 0x838, 7, -2, 0x80D), OpenGosub(20)]


def test_an_empty_stack_has_no_frames():
    assert frames_of() == []
