"""Characters out and keys in, through the hooks, and the Monitor's line editor.

Each function here acts at once if it can, and otherwise schedules itself behind the waiting tasks.
"""

import re
from functools import cache

from emu.applesoft.memory import (
    COLUMN,
    FLASH_BITS,
    INPUT_BUFFER,
    INPUT_HOOK,
    KEY_COUNTER,
    KEYBOARD_INPUT,
    OUTPUT_HOOK,
    OUTPUT_MASK,
    PRINT_DELAY,
    PROMPT,
    SCREEN_OUTPUT,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.engine import Status, keeps_lower_case
from emu.hardware.keyboard import STROBE
from emu.interpreter.costs import CYCLES, KEY_POLL, delay
from emu.interpreter.machine_code import call, call_now
from emu.interpreter.runtime import Runtime
from emu.interpreter.screen import BACKSPACE, BELL, CONTROL_CODES, RETURN, SPACE, Screen

_CTRL_C, _CTRL_S, _RIGHT_ARROW, _CTRL_X, _ESCAPE = 0x83, 0x93, 0x95, 0x98, 0x9B
_LONGEST_LINE, _WARNING_LENGTH = 239, 248

_PRINTABLE = re.compile(rb"[^\x80-\x9f]*")
_LOW_BITS = bytes(range(128)) * 2
_ESCAPES = {
    "@": Screen.home,
    **dict.fromkeys("AK", Screen.right),
    **dict.fromkeys("BJ", Screen.left),
    **dict.fromkeys("CM", Screen.down),
    **dict.fromkeys("DI", Screen.up),
    "E": Screen.clear_to_end_of_row,
    "F": Screen.clear_to_end_of_window,
}


def _flashed(code: int, flash_bits: int) -> int:
    code |= 0x80
    return code | flash_bits if code >= SPACE else code


def masked(code: int, mask: int) -> int:
    return code & mask if code >= SPACE else code


@cache
def _screen_codes(flash_bits: int, mask: int) -> bytes:
    return bytes(masked(_flashed(code, flash_bits), mask) for code in range(256))


def set_column(rt: Runtime, column: int) -> None:
    rt.ram[COLUMN] = column


def text_at(ram: bytearray, address: int) -> bytearray:
    """Return the text at an address, up to a zero or a quote."""
    return ram[address : address + 255].partition(b"\0")[0].partition(b'"')[0]


def write(rt: Runtime, text: bytes | bytearray, source: int = 0) -> None:
    """Print as Applesoft does, with FLASH and SPEED. `source` is the address that the text comes from."""
    ram, bus, screen = rt.ram, rt.bus, rt.screen
    text, hook = bytes(text), word(ram, OUTPUT_HOOK)
    is_shown: bool | None = True
    if rt.state.tasks or ram[PRINT_DELAY] != 1 or bus.keyboard.latch == _CTRL_S:
        is_shown = None
    elif hook != SCREEN_OUTPUT:
        device = rt.devices.get(hook)
        is_shown = (
            device.take_text(hook, text.translate(_screen_codes(ram[FLASH_BITS], 0xFF))) if device else None
        )
    if is_shown is None:
        rt.schedule(_write_one_by_one, text, source)
        return
    bus.cycles += len(text) * CYCLES["character printed"]
    if not is_shown:
        return
    codes = text.translate(_screen_codes(ram[FLASH_BITS], ram[OUTPUT_MASK]))
    start = 0
    while start < len(text):
        if codes[start] in CONTROL_CODES:
            end = start + 1
            bus.transcript.add(text[start:end], source and source + start)
            screen.show(codes[start])
        else:
            end = _PRINTABLE.match(codes, start, start + screen.room()).end()  # type: ignore[union-attr]
            bus.transcript.add(text[start:end], source and source + start)
            screen.stamp(codes[start:end])
            screen.right(end - start)
        start = end


def _write_one_by_one(rt: Runtime, text: bytes, source: int, first: int = 0) -> None:
    """Print through the hook, for as long as nothing has to be waited for. Y is the place in the string."""
    ram, bus = rt.ram, rt.bus
    for index, character in enumerate(text):
        if rt.state.tasks or bus.cycles >= rt.deadline:
            rt.schedule(_write_one_by_one, text[index:], source and source + index, first + index)
            return
        if ram[PRINT_DELAY] != 1:
            bus.cycles += delay(ram[PRINT_DELAY]) - delay(1)
        code = _flashed(character, ram[FLASH_BITS])
        bus.transcript.sent(code, character, source and source + index)
        if (hook := word(ram, OUTPUT_HOOK)) == SCREEN_OUTPUT:
            show(rt, code)
        else:
            call_now(rt, Registers(hook, code, y=(first + index) & 0xFF))


def send(rt: Runtime, code: int, x: int = 0, y: int = 0) -> None:
    """Print as the Monitor does (COUT)."""
    rt.then(_send, Registers(a=code, x=x, y=y))


def _send(rt: Runtime, registers: Registers) -> None:
    rt.bus.transcript.sent(registers.a, registers.a)
    if (hook := word(rt.ram, OUTPUT_HOOK)) == SCREEN_OUTPUT:
        show(rt, registers.a)
    else:
        call(rt, registers._replace(pc=hook))


def show(rt: Runtime, code: int) -> None:
    """Print straight to the screen (COUT1). Ctrl-S holds up the next Return."""
    rt.bus.transcript.shown(code)
    if code == RETURN and rt.bus.keyboard.latch == _CTRL_S:
        rt.bus.keyboard.clear_strobe()
        rt.schedule(_hold_return)
    else:
        rt.bus.cycles += CYCLES["character printed"]
        rt.screen.show(masked(code, rt.ram[OUTPUT_MASK]))


def _hold_return(rt: Runtime) -> None:
    keyboard = rt.bus.keyboard
    if keyboard.latch < STROBE:
        let_time_pass(rt, rt.deadline)
        rt.schedule(_hold_return)
        return
    if keyboard.latch != _CTRL_C:
        keyboard.clear_strobe()
    rt.screen.new_line()


def let_time_pass(rt: Runtime, deadline: int) -> None:
    """Wait in whole turns of a polling loop, so that it does not matter how the wait is sliced."""
    turns = max(-((rt.bus.cycles - deadline) // KEY_POLL), 0)
    rt.bus.cycles += turns * KEY_POLL
    if rt.state.tasks and rt.state.tasks[0].function is await_key:
        set_word(rt.ram, KEY_COUNTER, word(rt.ram, KEY_COUNTER) + turns)


def read_key(rt: Runtime) -> None:
    """Flash the cursor and get a key into `state.key` (RDKEY)."""
    rt.then(_flash_cursor)


def _flash_cursor(rt: Runtime) -> None:
    covered = rt.screen.under_cursor
    rt.screen.stamp(bytes([covered & 0x3F | 0x40]))
    if (hook := word(rt.ram, INPUT_HOOK)) == KEYBOARD_INPUT:
        rt.schedule(await_key, covered)
    else:
        call(rt, Registers(hook, a=covered, y=rt.ram[COLUMN]))


def await_key(rt: Runtime, covered: int, has_looked: bool = False) -> Status | None:
    """Wait for a key (KEYIN). Each look is counted, and many programs seed RND from the count."""
    keyboard = rt.bus.keyboard
    if not keyboard.has_key:
        set_word(rt.ram, KEY_COUNTER, word(rt.ram, KEY_COUNTER) + (not has_looked))
        rt.schedule(await_key, covered, True)
        return Status.WAITING
    rt.state.key = keyboard.poll()
    keyboard.clear_strobe()
    set_word(rt.ram, KEY_COUNTER, word(rt.ram, KEY_COUNTER) + 1)
    rt.screen.stamp(bytes([covered]))
    rt.bus.cycles += CYCLES["key read"]
    return None


def take_interrupt(rt: Runtime) -> None:
    """Read the Ctrl-C that is waiting."""
    await_key(rt, rt.screen.under_cursor)


def is_editing(rt: Runtime) -> bool:
    """Say whether the line editor is at work."""
    return any(task.function in (_take_key, _take_escape) for task in rt.state.tasks)


def is_untouched(rt: Runtime) -> bool:
    """Say whether no line has been begun."""
    return all(
        task.function is not _take_escape and (task.function is not _take_key or task.arguments == (0,))
        for task in rt.state.tasks
    )


def read_line(rt: Runtime, new_row: bool = False) -> None:
    """Show the prompt and edit a line into the buffer, with high bits set and a Return at its end (GETLN)."""
    if new_row:
        send(rt, RETURN)
    rt.then(_prompt)


def _prompt(rt: Runtime) -> None:
    send(rt, rt.ram[PROMPT])
    rt.then(_begin_line)


def _begin_line(rt: Runtime) -> None:
    device = rt.devices.get(hook := word(rt.ram, INPUT_HOOK))
    if line := device and device.give_line(hook):
        rt.ram[INPUT_BUFFER : INPUT_BUFFER + len(line)] = line
        rt.bus.cycles += len(line) * CYCLES["key read"]
        rt.screen.clear_to_end_of_row()
    else:
        edit_line(rt, 0)


def edit_line(rt: Runtime, length: int) -> None:
    read_key(rt)
    rt.schedule(_take_key, length)


def _take_key(rt: Runtime, length: int) -> None:
    key = rt.state.key
    if key == _ESCAPE:
        read_key(rt)
        rt.schedule(_take_escape, length)
        return
    if key == _RIGHT_ARROW:
        key = rt.screen.under_cursor
    if key >= 0xE0 and not keeps_lower_case(rt.bus, length):
        key -= 0x20
    rt.ram[INPUT_BUFFER + length] = key
    if key == RETURN:
        rt.screen.clear_to_end_of_row()
        send(rt, RETURN, length)
        return
    mask, rt.ram[OUTPUT_MASK] = rt.ram[OUTPUT_MASK], 0xFF
    send(rt, key, length)
    rt.then(_after_echo, key, length, mask)


def _after_echo(rt: Runtime, key: int, length: int, mask: int) -> None:
    rt.ram[OUTPUT_MASK] = mask
    if key == BACKSPACE:
        length -= 1
    elif key != _CTRL_X:
        if length >= _WARNING_LENGTH:
            send(rt, BELL)
        length += 1
    if key == _CTRL_X or length == 256:
        send(rt, ord("\\") | 0x80)
    if key == _CTRL_X or length in (-1, 256):
        read_line(rt, new_row=True)
    else:
        edit_line(rt, length)


def _take_escape(rt: Runtime, length: int) -> None:
    rt.schedule(_take_escape if _obey_escape(rt) else _take_key, length)


def _obey_escape(rt: Runtime) -> bool:
    """Obey the key after Esc, and read another. Say whether escape mode goes on, as after I, J, K and M."""
    letter = chr(rt.state.key & 0x7F)
    if letter in _ESCAPES:
        _ESCAPES[letter](rt.screen)
    read_key(rt)
    return letter in "IJKM"


def read_character(rt: Runtime) -> None:
    """Do as `read_key` does, but obey Esc and its keys on the way (RDCHAR)."""
    read_key(rt)
    rt.schedule(_pass_escapes)


def _pass_escapes(rt: Runtime, is_escaping: bool = False) -> None:
    if is_escaping:
        rt.schedule(_pass_escapes, _obey_escape(rt))
    elif rt.state.key == _ESCAPE:
        read_key(rt)
        rt.schedule(_pass_escapes, True)


def read_text(rt: Runtime, prompt: int) -> None:
    """Read a line as Applesoft wants it in the buffer: without high bits, and ending in a zero."""
    rt.then(_read_text, prompt)


def _read_text(rt: Runtime, prompt: int) -> None:
    rt.ram[PROMPT] = prompt
    read_line(rt)
    rt.schedule(close_line)


def line_length(ram: bytearray) -> int:
    return ram.index(RETURN, INPUT_BUFFER) - INPUT_BUFFER


def close_line(rt: Runtime, length: int | None = None) -> None:
    end = INPUT_BUFFER + (min(line_length(rt.ram), _LONGEST_LINE) if length is None else length)
    rt.ram[INPUT_BUFFER : end + 1] = rt.ram[INPUT_BUFFER:end].translate(_LOW_BITS) + b"\0"
    rt.memory_changed()
