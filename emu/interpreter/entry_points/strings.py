"""Entry points that make, move, print and free strings, and that find room in memory."""

from collections.abc import Callable

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    ACCUMULATOR,
    FREE_SPACE,
    HEAP,
    NEXT_TEMPORARY,
    STRING_POINTER,
    VALUE_TYPE,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.interpreter import console, usr
from emu.interpreter.entry_points.parts import address_in, byte_at, nothing, returns
from emu.interpreter.runtime import EntryPoint, Runtime

_DESCRIPTOR = ACCUMULATOR + 3  # the address of the descriptor of the string that was evaluated last
_SPACE = 113  # (FRESPC) where the next characters go
_TERMINATORS = 13  # (CHARAC, ENDCHR) the two characters, besides a zero, at which a text ends
_SOURCE, _TEXT_END = 171, 173  # (STRNG1, STRNG2)
_TARGET = 133  # (FORPNT) the variable that is being given a value
_NEW_END, _OLD_END, _OLD_START = 148, 150, 155  # (HIGHDS, HIGHTR, LOWTR) of a block to move up
_LONGEST = 255

_RETURNS_THE_SPACE = returns(x=byte_at(HEAP), y=byte_at(HEAP + 1))


def _allocate(rt: Runtime, given: Registers) -> None:
    set_word(rt.ram, _SPACE, rt.strings.allocate(given.a))


def _begin_string(rt: Runtime, given: Registers) -> None:
    """Find room for A characters, and describe it at the start of the accumulator."""
    _allocate(rt, given)
    rt.ram[ACCUMULATOR : ACCUMULATOR + 3] = given.a, *rt.ram[HEAP : HEAP + 2]


def _make_temporary(rt: Runtime, given: Registers) -> None:
    usr.write_descriptor(rt.ram, rt.strings.temporary(rt.ram[ACCUMULATOR], word(rt.ram, ACCUMULATOR + 1)))


def _from_text(rt: Runtime, given: Registers) -> None:
    """Make a string of the text at Y and A. Text in the zero page or the input buffer is copied."""
    ram, start = rt.ram, address_in(given)
    text, ends = ram[start : start + _LONGEST], b"\0" + ram[_TERMINATORS : _TERMINATORS + 2]
    length = next((at for at, code in enumerate(text) if code in ends), len(text))
    set_word(ram, _SOURCE, start)
    set_word(ram, _TEXT_END, start + length + (text[length : length + 1] == b'"'))
    descriptor = rt.strings.literal(start, length) if given.y else rt.strings.make(text[:length])
    ram[ACCUMULATOR : ACCUMULATOR + 3] = ram[descriptor : descriptor + 3]
    usr.write_descriptor(ram, descriptor)


def _from_text_ending_at_x(rt: Runtime, given: Registers) -> None:
    rt.ram[_TERMINATORS : _TERMINATORS + 2] = given.x, given.x
    _from_text(rt, given)


def _move(rt: Runtime, source: int, length: int) -> None:
    start = word(rt.ram, _SPACE)
    for offset, code in enumerate(rt.ram[source : source + length]):
        rt.bus.write(start + offset & 0xFFFF, code)
    set_word(rt.ram, _SPACE, start + length)
    rt.wrote(start, start + length)


def _move_described(rt: Runtime, given: Registers) -> None:
    descriptor = word(rt.ram, _SOURCE)
    _move(rt, word(rt.ram, descriptor + 1), rt.ram[descriptor])


def _uses(descriptor: Callable[[Runtime, Registers], int]) -> EntryPoint:
    """Make an entry point that uses up a string, and returns its length in A and its address in Y and X."""

    def result(rt: Runtime, given: Registers) -> Registers:
        at = descriptor(rt, given)
        set_word(rt.ram, STRING_POINTER, address := word(rt.ram, at + 1))
        return given._replace(a=len(rt.strings.use(at)), x=address & 0xFF, y=address >> 8)

    return EntryPoint(nothing, result)


def _last(rt: Runtime, given: Registers) -> int:
    return word(rt.ram, _DESCRIPTOR)


def _last_if_a_string(rt: Runtime, given: Registers) -> int:
    _requires(is_string=True).act(rt, given)
    return _last(rt, given)


def _requires(is_string: bool | None) -> EntryPoint:
    """Check the type of the last value. With None, a string is wanted if the carry is set."""

    def act(rt: Runtime, given: Registers) -> None:
        if (rt.ram[VALUE_TYPE] >= 128) != (given.p & 1 if is_string is None else is_string):
            raise BasicError(Error.TYPE_MISMATCH)

    return EntryPoint(act)


def _drop_temporary(rt: Runtime, given: Registers) -> None:
    if address_in(given) + 3 == rt.ram[NEXT_TEMPORARY]:
        rt.ram[NEXT_TEMPORARY] = given.a


def _check_room(rt: Runtime, given: Registers) -> None:
    """Make sure that the address in Y and A is below the strings."""
    rt.strings.make_room(address_in(given) + 1 - word(rt.ram, FREE_SPACE))


def _move_block_up(rt: Runtime, given: Registers) -> None:
    ram = rt.ram
    start, end, new_end = (word(ram, pointer) for pointer in (_OLD_START, _OLD_END, _NEW_END))
    for offset in range(1, end - start + 1):
        rt.bus.write(new_end - offset & 0xFFFF, ram[end - offset])
    rt.memory_changed()


def _open_a_gap(rt: Runtime, given: Registers) -> None:
    _check_room(rt, given)
    set_word(rt.ram, FREE_SPACE, address_in(given))
    _move_block_up(rt, given)


def _assign(rt: Runtime, given: Registers) -> None:
    rt.strings.assign(word(rt.ram, _TARGET), _last(rt, given))


ENTRY_POINTS = {
    0xE452: EntryPoint(_allocate, _RETURNS_THE_SPACE),  # (GETSPA)
    0xE3DD: EntryPoint(_begin_string, _RETURNS_THE_SPACE),  # (STRSPA)
    0xE3D5: EntryPoint(_begin_string, _RETURNS_THE_SPACE),  # (STRINI)
    0xE42A: EntryPoint(_make_temporary),  # (PUTNEW)
    0xE3E7: EntryPoint(lambda rt, given: _from_text_ending_at_x(rt, given._replace(x=ord('"')))),  # (STRLIT)
    0xE3ED: EntryPoint(_from_text),  # (STRLT2)
    0xE3E9: EntryPoint(_from_text_ending_at_x),
    0xE5E2: EntryPoint(lambda rt, given: _move(rt, given.y << 8 | given.x, given.a)),  # (MOVSTR)
    0xE5D4: EntryPoint(_move_described),  # (MOVINS)
    0xE5FD: _uses(_last_if_a_string),  # (FRESTR)
    0xE600: _uses(_last),  # (FREFAC)
    0xE604: _uses(lambda _, given: address_in(given)),  # (FRETMP)
    0xE635: EntryPoint(_drop_temporary),  # (FRETMS)
    0xDA7B: EntryPoint(_assign),  # (PERMST)
    0xDA9A: EntryPoint(_assign),  # (SAVD)
    0xDB3D: EntryPoint(lambda rt, given: console.write(rt, rt.strings.use(_last(rt, given)))),  # (STRPRT)
    0xDD6A: _requires(is_string=False),  # (CHKNUM)
    0xDD6C: _requires(is_string=True),  # (CHKSTR)
    0xDD6D: _requires(is_string=None),  # (CHKVAL)
    0xE484: EntryPoint(lambda rt, _: rt.strings.collect()),  # (GARBAG)
    0xD3E3: EntryPoint(_check_room),  # (REASON)
    0xD393: EntryPoint(_open_a_gap),  # (BLTU)
    0xD39A: EntryPoint(_move_block_up),  # (BLTU2)
}
