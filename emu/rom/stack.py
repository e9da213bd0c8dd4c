"""Reads the open FOR loops and GOSUBs out of the ROM's stack page."""

from emu.applesoft import floats
from emu.applesoft.memory import ARRAYS, EMPTY_STACK, STACK_PAGE, VARIABLES, word
from emu.applesoft.tokens import TOKENS
from emu.engine import OpenGosub, OpenLoop

# Each frame starts with its statement's token. The rest are offsets from that.
_GOSUB_LINE, _GOSUB_RETURN, _GOSUB_SIZE = 1, 5, 7
_LOOP_VARIABLE, _LOOP_STEP, _LOOP_STEP_SIGN, _LOOP_LIMIT, _LOOP_LINE = 1, 3, 8, 9, 14
_LOOP_TEXT, _LOOP_SIZE = 16, 18
_STATEMENT_CALLER = 0xD822  # the return address that closes a GOSUB's frame


def read_frames(memory: bytearray, level: int) -> list[OpenLoop | OpenGosub]:
    """Return the frames above a stack level, outermost first.

    What a trapped error left between them is skipped.
    """
    frames: list[OpenLoop | OpenGosub] = []
    at = STACK_PAGE + level + 1
    while at <= STACK_PAGE + EMPTY_STACK:
        if memory[at] == TOKENS["GOSUB"] and word(memory, at + _GOSUB_RETURN) == _STATEMENT_CALLER:
            frames.append(OpenGosub(word(memory, at + _GOSUB_LINE)))
            at += _GOSUB_SIZE
        elif memory[at] == TOKENS["FOR"] and _is_variable(memory, word(memory, at + _LOOP_VARIABLE)):
            frames.append(_loop(memory, at))
            at += _LOOP_SIZE
        else:
            at += 1
    return frames[::-1]


def _is_variable(memory: bytearray, address: int) -> bool:
    return word(memory, VARIABLES) <= address < word(memory, ARRAYS)


def _loop(memory: bytearray, frame: int) -> OpenLoop:
    size = abs(floats.load(memory, frame + _LOOP_STEP))
    return OpenLoop(
        line=word(memory, frame + _LOOP_LINE),
        variable=word(memory, frame + _LOOP_VARIABLE),
        limit=floats.load(memory, frame + _LOOP_LIMIT),
        step=-size if memory[frame + _LOOP_STEP_SIGN] & 0x80 else size,
        end=int.from_bytes(memory[frame + _LOOP_TEXT : frame + _LOOP_SIZE], "big"),
    )
