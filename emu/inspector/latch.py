"""Shows the keyboard's one byte, and the game port."""

from emu.hardware.bus import Bus
from emu.hardware.keyboard import STROBE
from emu.inspector.sheet import VIEW_WIDTH, Ink, Page, Row, Span, clipped, page_of, paragraph

_NAMES = {0x08: "Left", 0x0D: "Return", 0x15: "Right", 0x1B: "Esc", 0x20: "Space", 0x7F: "Delete"}
_MOST_KEYS_SHOWN = VIEW_WIDTH


def _key_name(code: int) -> str:
    return _NAMES.get(code) or (f"Ctrl-{chr(code + 64)}" if code < ord(" ") else chr(code))


def latch_row(bus: Bus) -> Row:
    latch = bus.keyboard.latch
    return Span("Keyboard ", Ink.FAINT), Span(f"${latch:02X}", Ink.CHANGED if latch & STROBE else Ink.PLAIN)


def latch_page(bus: Bus) -> Page:
    keyboard = bus.keyboard
    latch, code, new = keyboard.latch, keyboard.latch & ~STROBE, keyboard.latch >= STROBE
    ahead = keyboard.script[keyboard.typed : keyboard.typed + _MOST_KEYS_SHOWN]
    meaning = (
        "A key is waiting, so the top bit (128) is on. GET takes the key and turns that bit off."
        if new
        else "No key is waiting, so the top bit (128) is off. WAIT -16384,128 waits for a key to turn it on."
    )
    buttons = " ".join("down" if down else "up" for down in bus.buttons[:2])
    rows: list[Row] = [
        (
            Span(f" {int(new)} ", Ink.CHANGED if new else Ink.BUTTON),
            Span("  "),
            Span(f" {' '.join(f'{code:07b}')} ", Ink.BUTTON),
            Span(f" = {latch} = ${latch:02X}"),
        ),
        (Span(f"{latch & STROBE:^3} + {code}" + (f", the code of {_key_name(code)}" if latch else "")),),
        *paragraph(meaning, Ink.FAINT),
        (),
        (Span("Typed ahead: ", Ink.FAINT), Span(clipped(" ".join(map(_key_name, ahead)), 24) or "none")),
        (Span("Paddles: ", Ink.FAINT), Span(f"{bus.paddles[0]} {bus.paddles[1]}")),
        (Span("Buttons: ", Ink.FAINT), Span(buttons)),
    ]
    return page_of(rows, "The keyboard byte: PEEK(-16384)")
