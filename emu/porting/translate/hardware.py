"""What a port does for the statements, POKEs and CALLs that work the screen and the keyboard."""

STATEMENTS = {
    "HOME": "home()",
    "NORMAL": "normal()",
    "INVERSE": "inverse()",
    "FLASH": "flash()",
    "TEXT": "set_window(top=0, bottom=HEIGHT)",
    "VTAB": "vtab({})",
    "HTAB": "htab({})",
    "SPEED=": "screen.delay = (255 - {}) / 2500",
    "RESTORE": "restore()",
    **dict.fromkeys(["NOTRACE", "HIMEM:", "LOMEM:"], ""),
}
# By address. The braces stand for the value.
POKES = {
    34: "set_window(top={})",
    35: "set_window(bottom={})",
    36: "htab({} + 1)",
    37: "vtab({} + 1)",
    49168: "clear_key()",
}
# By address and value.
SETTINGS: dict[tuple[int | None, int | None], str] = {
    (32, 0): "",
    (33, 40): "",
    (50, 63): "inverse()",
    (50, 127): "flash()",
    (50, 255): "normal()",
    (216, 0): "trap.handler = None",
}
CALLS = {
    0xF328: "",  # mends the stack after an error
    0xFB2F: "set_window(top=0, bottom=HEIGHT)",
    0xFBDD: 'print(end="\\a")',
    0xFBE4: 'print(end="\\a")',
    0xFBF4: "htab(screen.column + 2)",
    0xFC10: "htab(max(screen.column, 1))",
    0xFC1A: "vtab(max(screen.row, 1))",
    0xFC42: 'control("J")',
    0xFC58: "home()",
    0xFC62: "print()",
    0xFC66: "vtab(screen.row + 2)",
    0xFC70: 'control("S")',
    0xFC9C: 'control("K")',
    0xFD0C: "get_key()",
    0xFD8E: "print()",
    0xFE80: "inverse()",
    0xFE84: "normal()",
    0xFF3A: 'print(end="\\a")',
}
KEYBOARD = 49152
