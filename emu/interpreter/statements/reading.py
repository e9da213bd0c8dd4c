"""READ, INPUT and GET, which all take items from text at INPUT_POINTER."""

import re
from collections.abc import Callable
from functools import lru_cache

from emu.applesoft import floats
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    CURRENT_LINE,
    DATA_LINE,
    DATA_POINTER,
    DIRECT_MODE,
    INPUT_BUFFER,
    INPUT_POINTER,
    STATEMENT_START,
    set_word,
    word,
)
from emu.applesoft.names import Kind
from emu.applesoft.numerals import scan_number, skip_spaces
from emu.applesoft.parser import statement_end
from emu.applesoft.syntax import Node, kind_of_target
from emu.applesoft.tokens import COLON, COMMA, DATA, LINE_HEADER, QUOTE
from emu.hardware.keyboard import CTRL_C
from emu.interpreter import console, stopping
from emu.interpreter.costs import CYCLES, numeral_cost
from emu.interpreter.quirks import leave_value
from emu.interpreter.runtime import BEFORE_THE_BUFFER, Runtime
from emu.interpreter.stack import LEFT_BY
from emu.interpreter.state import Place
from emu.interpreter.statements.assignment import refuse_direct_mode
from emu.interpreter.statements.compiler import Context, compiles, does
from emu.interpreter.statements.printing import print_string
from emu.interpreter.steps import Run

_END_OF_AN_ITEM = re.compile(rb"[\0:,]|\Z")
_NO_PROMPT = 0x80
_LINE_OF_A_BAD_KEY = DIRECT_MODE | 0x40

_Take = Callable[[Runtime, int, Kind], None]


def _item_compiler(verb: str, take: _Take) -> None:
    @compiles(verb)
    def compile_item(context: Context, target: Node) -> Run:
        rt, locate, kind = context.rt, context.destination(target), kind_of_target(target)
        return lambda: rt.schedule(take, locate(), kind)


def _is_used_up(ram: bytearray) -> bool:
    return ram[skip_spaces(ram, word(ram, INPUT_POINTER))] in (0, COLON)


@lru_cache(maxsize=4096)
def _number_in(item: bytes) -> tuple[float, bytes]:
    """Return the number that an item starts with, and its spelling."""
    value, length = scan_number(item, 0)
    return value, item[:length]


def _assign_item(rt: Runtime, address: int, kind: Kind) -> bool:
    """Take the item after INPUT_POINTER. Returns whether it ends as an item should."""
    ram = rt.ram
    start = skip_spaces(ram, skip_spaces(ram, word(ram, INPUT_POINTER)) + 1)
    if kind is Kind.STRING:
        quoted = ram[start] == QUOTE
        start = end = start + quoted
        while ram[end] not in ((0, QUOTE) if quoted else (0, COLON, COMMA)):
            end += 1
        rt.bus.cycles += (end - start) * CYCLES["byte read"]
        rt.strings.assign(address, rt.strings.literal(start, end - start))
        end += ram[end] == QUOTE
    else:
        value, spelling = _number_in(bytes(ram[start : _END_OF_AN_ITEM.search(ram, start).end()]))  # type: ignore[union-attr]
        end = start + len(spelling)
        rt.bus.cycles += numeral_cost(spelling)
        leave_value(rt.state, value)
        (floats.store if kind is Kind.REAL else floats.store_integer)(ram, address, value)
    end = skip_spaces(ram, end)
    set_word(ram, INPUT_POINTER, end)
    return ram[end] in (0, COLON, COMMA)


@does("RESTORE")
def restore(rt: Runtime) -> None:
    rt.restore_data()


@does("START READ")
def start_read(rt: Runtime) -> None:
    set_word(rt.ram, INPUT_POINTER, word(rt.ram, DATA_POINTER))


@does("END READ")
def end_read(rt: Runtime) -> None:
    set_word(rt.ram, DATA_POINTER, word(rt.ram, INPUT_POINTER))


@compiles("READ")
def read(context: Context, target: Node) -> Run:
    """READ gives a variable the next item of DATA."""
    rt, locate, kind = context.rt, context.destination(target), kind_of_target(target)

    def run() -> None:
        address = locate()
        if _is_used_up(rt.ram):
            _find_data(rt)
        if not _assign_item(rt, address, kind):
            rt.schedule(_blame_the_data)

    return run


def _blame_the_data(rt: Runtime) -> None:
    set_word(rt.ram, CURRENT_LINE, word(rt.ram, DATA_LINE))
    raise BasicError(Error.SYNTAX)


def _find_data(rt: Runtime) -> None:
    """Move INPUT_POINTER to the next DATA that starts a statement."""
    ram = rt.ram
    start = position = word(ram, INPUT_POINTER)
    while True:
        position = statement_end(ram, position)
        if not ram[position]:
            if not ram[position + 2]:
                raise BasicError(Error.OUT_OF_DATA)
            set_word(ram, DATA_LINE, word(ram, position + 3))
            position += LINE_HEADER
        position += 1
        if ram[position] == DATA:
            rt.bus.cycles += (position - start) * CYCLES["byte searched for DATA"]
            set_word(ram, INPUT_POINTER, position)
            return


@compiles("INPUT")
def input_(context: Context, prompt: Node | None = None) -> Run:
    rt = context.rt
    descriptor = context.value(prompt) if prompt else None

    def run() -> None:
        if descriptor:
            print_string(rt, descriptor())
        else:
            console.write(rt, b"?")
        rt.schedule(_start_input)

    return run


def _start_input(rt: Runtime) -> None:
    refuse_direct_mode(rt.line)
    _read_reply(rt)
    rt.schedule(_look_for_ctrl_c)


def _read_reply(rt: Runtime) -> None:
    rt.ram[BEFORE_THE_BUFFER] = COMMA
    set_word(rt.ram, INPUT_POINTER, BEFORE_THE_BUFFER)
    console.read_text(rt, _NO_PROMPT)


def _look_for_ctrl_c(rt: Runtime) -> None:
    if rt.ram[INPUT_BUFFER] == CTRL_C:
        stopping.interrupt(rt, rt.published_place())


def _take_reply(rt: Runtime, address: int, kind: Kind) -> None:
    if _is_used_up(rt.ram):
        console.write(rt, b"??")
        _read_reply(rt)
        rt.schedule(_take_reply, address, kind)
    elif (kind is not Kind.STRING and not rt.ram[INPUT_BUFFER]) or not _assign_item(rt, address, kind):
        if stopping.is_trapping(rt):
            raise BasicError(Error.BAD_REPLY)
        console.write(rt, b"?REENTER\r")
        rt.next_step = rt.code[Place(word(rt.ram, STATEMENT_START), rt.line)]


@does("END INPUT")
@does("END GET")
def end_input(rt: Runtime) -> None:
    if rt.ram[word(rt.ram, INPUT_POINTER)]:
        console.write(rt, b"?EXTRA IGNORED\r")


@compiles("START GET")
def start_get(context: Context) -> Run:
    ram, line = context.rt.ram, context.step.line

    def run() -> None:
        refuse_direct_mode(line)
        ram[INPUT_BUFFER + 1] = 0
        set_word(ram, INPUT_POINTER, INPUT_BUFFER + 1)

    return run


def _get(rt: Runtime, address: int, kind: Kind) -> None:
    if _is_used_up(rt.ram):
        console.read_key(rt)
        rt.schedule(_take_key, address, kind)
    else:
        _take_key_again(rt, address, kind)


def _take_key(rt: Runtime, address: int, kind: Kind) -> None:
    rt.ram[INPUT_BUFFER] = rt.state.key & 0x7F
    rt.wrote(INPUT_BUFFER, INPUT_BUFFER + 2)
    set_word(rt.ram, INPUT_POINTER, BEFORE_THE_BUFFER)
    _take_key_again(rt, address, kind)


def _take_key_again(rt: Runtime, address: int, kind: Kind) -> None:
    """Assign the key. A comma typed for a number stays, and the next variable gets the nothing after it."""
    ram = rt.ram
    if kind is Kind.STRING:
        start = word(ram, INPUT_POINTER) + 1
        rt.strings.assign(address, rt.strings.literal(start, ram[start] != 0))
        set_word(ram, INPUT_POINTER, INPUT_BUFFER + 1)
    elif not _assign_item(rt, address, kind):
        set_word(ram, CURRENT_LINE, _LINE_OF_A_BAD_KEY)
        raise BasicError(Error.SYNTAX, leftover=LEFT_BY["GET"])


_item_compiler("REPLY", _take_reply)
_item_compiler("GET", _get)
