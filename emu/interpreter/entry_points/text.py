"""Entry points for the cursor, printing and the keyboard."""

from collections.abc import Callable

from emu.applesoft.memory import (
    COLUMN,
    FLASH_BITS,
    INPUT_HOOK,
    KEYBOARD_INPUT,
    MOVE_START,
    OUTPUT_HOOK,
    OUTPUT_MASK,
    ROW,
    ROW_ADDRESS,
    SCREEN_OUTPUT,
    WINDOW_WIDTH,
    connect_slot,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.hardware.bus import LORES_ON, TEXT_ON
from emu.interpreter import console, monitor, power_on
from emu.interpreter.entry_points.parts import Act, byte_at, on_screen, returns
from emu.interpreter.runtime import EntryPoint, Runtime
from emu.interpreter.screen import BELL, RETURN, SPACE, Screen

RETURNS_ROW = returns(a=byte_at(ROW_ADDRESS), flags=byte_at(ROW_ADDRESS), carry=False)
_WIDTH = byte_at(WINDOW_WIDTH)
_AFTER_CLEARING = returns(a=byte_at(ROW_ADDRESS), y=0, flags=byte_at(ROW_ADDRESS), carry=False)
_AFTER_CLEARING_A_ROW = returns(0, True, a=SPACE, y=_WIDTH)
_BEFORE_THE_LINE = returns(a=0, x=0xFF, y=1)  # for the text pointer
_AFTER_A_TONE = returns(0, True, a=0, y=0)
_AFTER_SCROLLING = returns(a=byte_at(ROW_ADDRESS), y=_WIDTH, flags=byte_at(ROW_ADDRESS), carry=False)


def _switch_to_text(rt: Runtime, given: Registers) -> None:
    rt.bus.read(TEXT_ON)
    rt.screen.set_window(0)


def _reset_display(rt: Runtime, given: Registers) -> None:
    rt.bus.read(LORES_ON)
    rt.screen.text_mode()


def _clear_and_return(rt: Runtime, given: Registers) -> None:
    rt.screen.clear_to_end_of_row()
    console.send(rt, RETURN, given.x, given.y)


def _sets_mask(mask: int) -> EntryPoint:
    def act(rt: Runtime, given: Registers) -> None:
        rt.ram[OUTPUT_MASK] = mask

    return EntryPoint(act, returns(y=mask, flags=mask))


def _resets_hook(hook: int, routine: int) -> EntryPoint:
    return EntryPoint(
        lambda rt, _: set_word(rt.ram, hook, routine), returns(a=routine >> 8, x=hook, y=routine & 0xFF)
    )


def _as_printed(rt: Runtime, given: Registers) -> int:
    return console.masked(given.a, rt.ram[OUTPUT_MASK])


def _sending(text: Callable[[Registers], str]) -> Act:
    def act(rt: Runtime, given: Registers) -> None:
        for code in text(given).encode():
            console.send(rt, code | 0x80, given.x, given.y)

    return act


def _sends(text: Callable[[Registers], str]) -> EntryPoint:
    """Make an entry point that prints some text, and returns its last character in A."""

    def last(rt: Runtime, given: Registers) -> int:
        return console.masked(ord(text(given)[-1]) | 0x80, rt.ram[OUTPUT_MASK])

    return EntryPoint(_sending(text), returns(a=last))


def _blanks(count: Callable[[Registers], int]) -> EntryPoint:
    def space(rt: Runtime, given: Registers) -> int:
        return console.masked(SPACE, rt.ram[OUTPUT_MASK])

    return EntryPoint(_sending(lambda given: " " * (count(given) or 256)), returns(a=space, x=0, flags=0))


def _print_err(rt: Runtime, given: Registers) -> None:
    """Print ERR and ring the bell. The second R is what printing the first gave back."""
    e, r = ord("E") | 0x80, ord("R") | 0x80
    for code in (e, r, console.masked(r, rt.ram[OUTPUT_MASK]), BELL):
        console.send(rt, code, given.x, given.y)


def _print_label(rt: Runtime, address: int) -> None:
    _sending(lambda _: f"\r{address:04X}-")(rt, Registers())


def _print_and_pad(rt: Runtime, given: Registers) -> None:
    console.send(rt, given.a, given.x, given.y)
    _sending(lambda _: " " * (given.x - 1 & 0xFF))(rt, given)


def _set_mask_from_y(rt: Runtime, given: Registers) -> None:
    rt.ram[OUTPUT_MASK] = given.y


def _sets_style(mask: int, flash_bits: int) -> EntryPoint:
    def act(rt: Runtime, given: Registers) -> None:
        rt.ram[OUTPUT_MASK], rt.ram[FLASH_BITS] = mask, flash_bits

    return EntryPoint(act)


def _print_decimal(rt: Runtime, given: Registers) -> None:
    console.write(rt, rt.spell(float(given.a << 8 | given.x)))


def _print_text(rt: Runtime, given: Registers) -> None:
    console.write(rt, console.text_at(rt.ram, given.y << 8 | given.a))


def _key(rt: Runtime, given: Registers) -> int:
    return rt.state.key


def _plain_key(rt: Runtime, given: Registers) -> int:
    return rt.state.key & 0x7F


def _reads_a_line(act: Act) -> EntryPoint:
    return EntryPoint(act, returns(a=RETURN, x=lambda rt, _: console.line_length(rt.ram), y=_WIDTH))


ENTRY_POINTS = {
    0xFC58: EntryPoint(on_screen(Screen.home), _AFTER_CLEARING),  # (HOME)
    0xFC42: EntryPoint(on_screen(Screen.clear_to_end_of_window), _AFTER_CLEARING),  # (CLREOP)
    0xFC9C: EntryPoint(on_screen(Screen.clear_to_end_of_row), _AFTER_CLEARING_A_ROW),  # (CLREOL)
    0xFC70: EntryPoint(on_screen(Screen.scroll), _AFTER_SCROLLING),  # (SCROLL)
    0xFC66: EntryPoint(on_screen(Screen.down), RETURNS_ROW),  # (LF)
    0xFC62: EntryPoint(on_screen(Screen.new_line), RETURNS_ROW),  # (CR)
    0xFC1A: EntryPoint(on_screen(Screen.up), RETURNS_ROW),  # (UP)
    0xFC10: EntryPoint(on_screen(Screen.left)),  # (BS)
    0xFBF4: EntryPoint(on_screen(Screen.right)),  # (ADVANCE)
    0xFBF0: EntryPoint(lambda rt, given: rt.screen.put(given.a), returns(a=byte_at(COLUMN))),  # (STORADV)
    0xFBFD: EntryPoint(lambda rt, given: rt.screen.show(given.a)),  # (VIDOUT)
    0xFC9E: EntryPoint(
        lambda rt, given: rt.screen.clear_row_from(given.y), _AFTER_CLEARING_A_ROW
    ),  # (CLEOLZ)
    0xFB60: EntryPoint(lambda rt, _: power_on.show_title(rt), returns(0, y=0)),  # (APPLEII)
    0xFC22: EntryPoint(on_screen(Screen.settle), RETURNS_ROW),  # (VTAB)
    0xFC20: EntryPoint(lambda rt, _: rt.screen.go_to_row(rt.ram[ROW] - 1 & 0xFF), RETURNS_ROW),
    0xFC24: EntryPoint(lambda rt, given: rt.screen.aim_at_row(given.a), RETURNS_ROW),  # (VTABZ)
    0xFB5B: EntryPoint(lambda rt, given: rt.screen.go_to_row(given.a), RETURNS_ROW),  # (TABV)
    0xFBC1: EntryPoint(lambda rt, given: rt.screen.aim_at_row(given.a, False), RETURNS_ROW),  # (BASCALC)
    0xFB2F: EntryPoint(_reset_display, RETURNS_ROW),  # (INIT)
    0xFB36: EntryPoint(on_screen(Screen.text_mode), RETURNS_ROW),
    0xFB39: EntryPoint(_switch_to_text, RETURNS_ROW),  # (SETTXT)
    monitor.SET_INVERSE: _sets_mask(0x3F),  # (SETINV)
    monitor.SET_NORMAL: _sets_mask(0xFF),  # (SETNORM)
    0xFE86: EntryPoint(_set_mask_from_y),  # (SETIFLG)
    0xF273: _sets_style(0xFF, 0),  # (NORMAL)
    0xF277: _sets_style(0x3F, 0),  # (INVERSE)
    0xF280: _sets_style(0x7F, 0x40),  # (FLASH)
    0xFB4B: EntryPoint(lambda rt, given: rt.screen.set_window(given.a), RETURNS_ROW),  # (SETWND)
    0xFE93: _resets_hook(OUTPUT_HOOK, SCREEN_OUTPUT),  # (SETVID)
    0xFE89: _resets_hook(INPUT_HOOK, KEYBOARD_INPUT),  # (SETKBD)
    0xFE95: EntryPoint(lambda rt, given: connect_slot(rt.ram, OUTPUT_HOOK, given.a)),  # (OUTPORT)
    0xFE8B: EntryPoint(lambda rt, given: connect_slot(rt.ram, INPUT_HOOK, given.a)),  # (INPORT)
    0xFDED: EntryPoint(  # (COUT)
        lambda rt, given: console.send(rt, given.a, given.x, given.y), returns(a=_as_printed)
    ),
    SCREEN_OUTPUT: EntryPoint(lambda rt, given: console.show(rt, given.a), returns(a=_as_printed)),
    0xFD8E: _sends(lambda _: "\r"),  # (CROUT)
    0xF948: _blanks(lambda _: 3),  # (PRBLNK)
    0xF94A: _blanks(lambda given: given.x),  # (PRBL2)
    0xFDDA: _sends(lambda given: f"{given.a:02X}"),  # (PRBYTE)
    0xFDE3: _sends(lambda given: f"{given.a % 16:X}"),  # (PRHEX)
    0xF941: _sends(lambda given: f"{given.a:02X}{given.x:02X}"),  # (PRNTAX)
    0xF940: _sends(lambda given: f"{given.y:02X}{given.x:02X}"),  # (PRNTYX)
    0xF944: _sends(lambda given: f"{given.x:02X}"),  # (PRNTX)
    0xFD8B: EntryPoint(_clear_and_return, returns(a=RETURN, y=_WIDTH)),  # (CROUT1)
    0xDB5C: EntryPoint(lambda rt, given: console.write(rt, bytes([given.a]))),  # (OUTDO)
    0xDB57: EntryPoint(lambda rt, _: console.write(rt, b" "), returns(a=ord(" "))),  # (OUTSP)
    0xDB5A: EntryPoint(lambda rt, _: console.write(rt, b"?"), returns(a=ord("?"))),  # (OUTQST)
    0xED19: EntryPoint(lambda rt, _: console.write(rt, b" IN %d" % rt.line)),  # (INPRT)
    0xFD92: EntryPoint(lambda rt, given: _print_label(rt, word(rt.ram, MOVE_START)), returns(y=0)),  # (PRA1)
    0xFD96: EntryPoint(lambda rt, given: _print_label(rt, given.y << 8 | given.x), returns(y=0)),  # (PRYX2)
    0xFDE5: _sends(lambda given: f"{given.a % 16:X}"),  # (PRHEXZ)
    0xF94C: EntryPoint(_print_and_pad, returns(0, x=0)),  # (PRBL3)
    0xFDF6: EntryPoint(lambda rt, given: rt.screen.show(given.a)),  # (COUTZ)
    0xFBD9: EntryPoint(lambda rt, given: rt.screen.beep() if given.a == BELL else None),  # (BELL1)
    0xFF3A: _sends(lambda _: "\a"),  # (BELL)
    0xFF2D: EntryPoint(_print_err, returns(a=BELL)),  # (PRERR)
    0xFBDD: EntryPoint(on_screen(Screen.beep), _AFTER_A_TONE),
    0xFBE2: EntryPoint(on_screen(Screen.tone), _AFTER_A_TONE),
    0xFBE4: EntryPoint(lambda rt, given: rt.screen.tone(given.y or 256), _AFTER_A_TONE),  # (BELL2)
    0xED24: EntryPoint(_print_decimal, returns(0, x=0)),  # (LINPRT)
    power_on.PRINT_TEXT: EntryPoint(_print_text, returns(0, x=0)),  # (STROUT)
    0xDAFB: EntryPoint(lambda rt, _: console.write(rt, b"\r")),  # (CRDO)
    0xFD0C: EntryPoint(lambda rt, _: console.read_key(rt), returns(0, a=_key, y=byte_at(COLUMN))),  # (RDKEY)
    KEYBOARD_INPUT: EntryPoint(lambda rt, given: rt.schedule(console.await_key, given.a), returns(0, a=_key)),
    0xFD67: _reads_a_line(lambda rt, _: console.read_line(rt, new_row=True)),  # (GETLNZ)
    0xFD6A: _reads_a_line(lambda rt, _: console.read_line(rt)),  # (GETLN)
    0xFD75: _reads_a_line(lambda rt, given: console.edit_line(rt, given.x)),  # (NXTCHAR)
    0xFD35: EntryPoint(
        lambda rt, _: console.read_character(rt), returns(a=_key, y=byte_at(COLUMN))
    ),  # (RDCHAR)
    0xD553: EntryPoint(lambda rt, _: console.read_key(rt), returns(_plain_key, a=_plain_key)),  # (INCHR)
    0xD52C: EntryPoint(lambda rt, _: console.read_text(rt, 0x80), _BEFORE_THE_LINE),  # (INLIN)
    0xD52E: EntryPoint(lambda rt, given: console.read_text(rt, given.x), _BEFORE_THE_LINE),
    0xD539: EntryPoint(lambda rt, given: console.close_line(rt, given.x), _BEFORE_THE_LINE),  # (GDBUFS)
    0xFD6F: _reads_a_line(lambda rt, _: console.edit_line(rt, 0)),  # (GETLN1)
}
