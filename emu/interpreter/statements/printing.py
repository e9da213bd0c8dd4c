"""PRINT, and the statements that move the cursor or change how text looks."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    COLUMN,
    FLASH_BITS,
    NONSENSE,
    OUTPUT_MASK,
    PRINT_DELAY,
    STACK_PAGE,
    STATEMENT_START,
    TEXT_POINTER,
    set_word,
    word,
)
from emu.applesoft.syntax import Node, is_string
from emu.hardware.text_page import COLUMNS
from emu.interpreter import console, quirks
from emu.interpreter.runtime import Runtime
from emu.interpreter.screen import SPACE
from emu.interpreter.statements.compiler import Context, compiles, does
from emu.interpreter.steps import Run

_ZONE, _LAST_ZONE = 16, 24


@compiles("PRINT")
def print_(context: Context, item: Node) -> Run:
    rt = context.rt
    if is_string(item):
        descriptor = context.value(item)
        return lambda: print_string(rt, descriptor())
    number = context.value(item)

    def print_number() -> None:
        text = rt.spell(number())
        quirks.require_a_temporary(rt, len(text))
        console.write(rt, text, STACK_PAGE)

    return print_number


def print_string(rt: Runtime, descriptor: int) -> None:
    source = word(rt.ram, descriptor + 1)
    console.write(rt, rt.strings.use(descriptor), source)


@does("NEWLINE")
def newline(rt: Runtime) -> None:
    console.write(rt, b"\r")


@does("COMMA")
def comma(rt: Runtime) -> None:
    if rt.ram[COLUMN] < _LAST_ZONE:
        rt.ram[COLUMN] += _ZONE - rt.ram[COLUMN] % _ZONE
    else:
        newline(rt)


@does("TAB(")
def tab(rt: Runtime, column: int) -> None:
    spc(rt, max((column - 1) % 256 - rt.ram[COLUMN], 0))


@does("SPC(")
def spc(rt: Runtime, count: int) -> None:
    if not count or (SPACE | rt.ram[FLASH_BITS]) & rt.ram[OUTPUT_MASK] & 0x7F:
        console.write(rt, b" " * count)
        return
    # Under a POKEd mask that leaves nothing of a space, the original's loop falls through after the first.
    text = rt.strings.use(rt.strings.make(console.text_at(rt.ram, NONSENSE)))
    console.write(rt, b" " + text)
    rt.schedule(_lose_the_place)


def _lose_the_place(rt: Runtime) -> None:
    set_word(rt.ram, STATEMENT_START, word(rt.ram, TEXT_POINTER) - 1)
    raise BasicError(Error.SYNTAX, leftover=0)


@does("HTAB")
def htab(rt: Runtime, column: int) -> None:
    rows, column = divmod((column - 1) % 256, COLUMNS)
    if rows:
        console.write(rt, b"\r" * rows)
    rt.then(console.set_column, column)


@does("VTAB")
def vtab(rt: Runtime, row: int) -> None:
    rt.screen.go_to_row(row - 1)


@does("HOME")
def home(rt: Runtime) -> None:
    rt.screen.home()


@does("NORMAL")
def normal(rt: Runtime) -> None:
    rt.ram[OUTPUT_MASK], rt.ram[FLASH_BITS] = 0xFF, 0


@does("INVERSE")
def inverse(rt: Runtime) -> None:
    rt.ram[OUTPUT_MASK], rt.ram[FLASH_BITS] = 0x3F, 0


@does("FLASH")
def flash(rt: Runtime) -> None:
    rt.ram[OUTPUT_MASK], rt.ram[FLASH_BITS] = 0x7F, 0x40


@does("SPEED=")
def speed(rt: Runtime, rate: int) -> None:
    rt.ram[PRINT_DELAY] = -rate & 0xFF
