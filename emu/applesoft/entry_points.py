"""The routines of the ROM that the interpreter stands in for, by address.

Each does what it was seen to do on a real machine, and returns the registers that callers rely on.
The names in brackets are those of Apple's manuals.
"""

from collections.abc import Callable

from emu.applesoft import console, floats, hires, machine_code, power_on, prompt
from emu.applesoft.code import Formula
from emu.applesoft.costs import CYCLES
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.expression_parser import ExpressionParser
from emu.applesoft.expressions import Compiler, Real
from emu.applesoft.machine_code import NEXT_BYTE, THIS_BYTE, with_byte
from emu.applesoft.memory import (
    ACCUMULATOR,
    ADDRESS_ARGUMENT,
    COLUMN,
    DIRECT_MODE,
    ERROR_STACK,
    HIRES_COLOUR,
    INPUT_HOOK,
    LAST_VARIABLE,
    LINE_END_COLUMN,
    LINE_END_ROW,
    LORES_COLOUR,
    MOVE_DESTINATION,
    MOVE_END,
    MOVE_START,
    OUTPUT_HOOK,
    OUTPUT_MASK,
    PLOT_PATTERN,
    PROGRAM,
    RESET_HOOK,
    ROW_ADDRESS,
    TEXT_POINTER,
    set_word,
    word,
)
from emu.applesoft.numerals import skip_spaces
from emu.applesoft.runtime import EntryPoint, Runtime
from emu.applesoft.state import Place, Task
from emu.applesoft.syntax import BYTE, Node
from emu.applesoft.tokens import COMMA, QUOTE
from emu.bus import GRAPHICS_ON, LORES_ON, MIXED_ON, TEXT_ON
from emu.cpu.core import Registers
from emu.engine import Status
from emu.monitor import BELL, RETURN, SPACE, Monitor

_Act = Callable[[Runtime, Registers], None]
_Result = Callable[[Runtime, Registers], Registers]


def _nothing(rt: Runtime, registers: Registers) -> None:
    pass


def _monitor(routine: Callable[[Monitor], None]) -> _Act:
    return lambda rt, _: routine(rt.monitor)


def _sets(address: int, value: int) -> _Act:
    return lambda rt, _: rt.ram.__setitem__(address, value)


def _fails(error: Error) -> EntryPoint:
    def act(rt: Runtime, registers: Registers) -> None:
        raise BasicError(error)

    return EntryPoint(act)


def _returns(**values: int) -> _Result:
    return lambda _, registers: machine_code.with_flags(registers._replace(**values), [*values.values()][-1])


def _returns_row(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(a=rt.ram[ROW_ADDRESS])


def _returns_row_and_column(rt: Runtime, registers: Registers) -> Registers:
    return _returns_row(rt, registers)._replace(y=0)


# Printing


def _sends(text: Callable[[Registers], str]) -> EntryPoint:
    """The last character comes back in A."""

    def act(rt: Runtime, registers: Registers) -> None:
        for code in text(registers).encode():
            console.send(rt, code | 0x80, registers.x, registers.y)

    def result(rt: Runtime, registers: Registers) -> Registers:
        return _after_printing(rt, registers._replace(a=ord(text(registers)[-1]) | 0x80))

    return EntryPoint(act, result)


def _after_printing(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(a=console.masked(registers.a, rt.ram[OUTPUT_MASK]))


def _blanks(count: Callable[[Registers], int]) -> EntryPoint:
    act = _sends(lambda registers: " " * (count(registers) or 256)).act
    return EntryPoint(act, _returns(a=SPACE, x=0))


def _print_err(rt: Runtime, registers: Registers) -> None:
    """The second R is what printing the first gave back."""
    e, r = ord("E") | 0x80, ord("R") | 0x80
    for code in (e, r, console.masked(r, rt.ram[OUTPUT_MASK]), BELL):
        console.send(rt, code, registers.x, registers.y)


def _print_decimal(rt: Runtime, registers: Registers) -> None:
    console.write(rt, rt.spell(float(registers.a << 8 | registers.x)))


def _print_text(rt: Runtime, registers: Registers) -> None:
    start = registers.y << 8 | registers.a
    console.write(rt, rt.ram[start : start + 255].partition(b"\0")[0].partition(bytes([QUOTE]))[0])


# The keyboard


def _returns_key(rt: Runtime, registers: Registers) -> Registers:
    return machine_code.with_flags(registers._replace(a=rt.state.key, y=rt.ram[COLUMN]), rt.state.key)


def _returns_line(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(a=RETURN, x=console.line_length(rt.ram))


def _read_paddle(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(a=0, y=rt.monitor.read_paddle(registers.x))


# Graphics and memory


def _line_across(rt: Runtime, registers: Registers) -> None:
    rt.monitor.line_across(registers.y, rt.ram[LINE_END_COLUMN], registers.a)


def _line_down(rt: Runtime, registers: Registers) -> None:
    rt.monitor.line_down(registers.a, rt.ram[LINE_END_ROW], registers.y)


def _returns_colour(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(a=rt.ram[LORES_COLOUR])


def _returns_last_column(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(y=max(registers.y, rt.ram[LINE_END_COLUMN]))


def _returns_last_row(rt: Runtime, registers: Registers) -> Registers:
    return registers._replace(a=max(registers.a, rt.ram[LINE_END_ROW]))


def _returns_block(rt: Runtime, registers: Registers) -> Registers:
    return _returns(a=rt.monitor.colour_at(registers.y, registers.a))(rt, registers)


def _switch_to_lores(rt: Runtime, registers: Registers) -> None:
    rt.bus.read(GRAPHICS_ON)
    rt.bus.read(MIXED_ON)
    rt.monitor.clear_blocks(40)
    rt.monitor.set_window(20)


def _switch_to_text(rt: Runtime, registers: Registers) -> None:
    rt.bus.read(TEXT_ON)
    rt.monitor.set_window(0)


def _reset_display(rt: Runtime, registers: Registers) -> None:
    rt.bus.read(LORES_ON)
    rt.monitor.text_mode()


def _on_the_hires_screen(x: int, y: int) -> tuple[int, int]:
    if x >= hires.WIDTH or y >= hires.HEIGHT:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    return x, y


def _at_a_dot(draw: Callable[[Runtime, int, int], None]) -> _Act:
    return lambda rt, given: draw(rt, *_on_the_hires_screen(given.y << 8 | given.x, given.a))


def _hires_line(rt: Runtime, registers: Registers) -> None:
    hires.line_to(rt, *_on_the_hires_screen(registers.x << 8 | registers.a, registers.y))


def _set_hires_colour(rt: Runtime, registers: Registers) -> None:
    if registers.x >= len(hires.COLOURS):
        raise BasicError(Error.ILLEGAL_QUANTITY)
    rt.ram[HIRES_COLOUR] = hires.COLOURS[registers.x]


def _move(rt: Runtime, registers: Registers) -> None:
    """Byte by byte upwards, so an overlapping move repeats a pattern."""
    ram, bus = rt.ram, rt.bus
    source, destination = word(ram, MOVE_START), word(ram, MOVE_DESTINATION)
    count = max(word(ram, MOVE_END) - source, 0) + 1
    for offset in range(registers.y, registers.y + count):
        bus.write((destination + offset) & 0xFFFF, bus.read((source + offset) & 0xFFFF))
    bus.cycles += count * CYCLES["byte copied by the Monitor"]
    set_word(ram, MOVE_START, source + count)
    set_word(ram, MOVE_DESTINATION, destination + count)
    rt.memory_changed()


def _repair_stack(rt: Runtime, registers: Registers) -> Registers:
    """Return straight to BASIC, with the stack as it was before the statement that failed."""
    return machine_code.handing_back(rt, registers._replace(sp=rt.ram[ERROR_STACK]))


def _to_the_prompt(rt: Runtime, registers: Registers) -> None:
    rt.state.depth = 0
    prompt.report(rt, Status.END)


def _run(rt: Runtime, registers: Registers) -> None:
    rt.clear()
    rt.state.at_prompt = False
    rt.next_step = rt.code[Place(word(rt.ram, PROGRAM) - 1, DIRECT_MODE)]


# The text of the program, and its values


def _current_byte(rt: Runtime, registers: Registers) -> Registers:
    position = skip_spaces(rt.ram, word(rt.ram, TEXT_POINTER))
    set_word(rt.ram, TEXT_POINTER, position)
    return with_byte(registers, rt.ram[position])


def _next_byte(rt: Runtime, registers: Registers) -> None:
    set_word(rt.ram, TEXT_POINTER, word(rt.ram, TEXT_POINTER) + 1)


def _require(rt: Runtime, byte: int) -> None:
    if rt.ram[word(rt.ram, TEXT_POINTER)] != byte:
        raise BasicError(Error.SYNTAX)
    _next_byte(rt, Registers())


def _after_requiring(rt: Runtime, registers: Registers) -> Registers:
    return _current_byte(rt, registers._replace(y=0))


def _evaluates(task: Callable[[Runtime], None]) -> _Act:
    return lambda rt, _: rt.schedule(machine_code.with_usr, Task(task, ()))


def _evaluate(
    rt: Runtime, parse: Callable[[ExpressionParser], Node], compile_: Callable[[Compiler, Node, int], Real]
) -> float:
    parser, formula = ExpressionParser(rt.ram, word(rt.ram, TEXT_POINTER)), Formula()
    try:
        evaluate = compile_(Compiler(rt, formula), parse(parser), 0)
        rt.state.require(formula.stack_needed)
        rt.bus.cycles += formula.cost
        value = evaluate()
    finally:
        formula.release()
    set_word(rt.ram, TEXT_POINTER, parser.position)
    return value


def _evaluate_number(rt: Runtime) -> None:
    machine_code.write_accumulator(rt.ram, _evaluate(rt, ExpressionParser.number, Compiler.number))


def _evaluate_byte(rt: Runtime) -> None:
    _leave_integer(rt, int(_evaluate(rt, lambda parser: parser.whole(BYTE), Compiler.whole)))


def _comma_and_byte(rt: Runtime) -> None:
    _require(rt, COMMA)
    _evaluate_byte(rt)


def _returns_byte(rt: Runtime, registers: Registers) -> Registers:
    return _current_byte(rt, registers._replace(x=rt.ram[ACCUMULATOR + 4], y=0))


def _find_variable(rt: Runtime) -> None:
    set_word(rt.ram, LAST_VARIABLE, int(_evaluate(rt, ExpressionParser.target, Compiler.target)))


def _returns_word(address: int) -> _Result:
    return lambda rt, registers: registers._replace(a=rt.ram[address], y=rt.ram[address + 1])


def _leave_integer(rt: Runtime, value: int) -> None:
    rt.ram[ACCUMULATOR + 1 : ACCUMULATOR + 5] = value.to_bytes(4, signed=True)


def _to_integer(rt: Runtime, registers: Registers) -> None:
    _leave_integer(rt, floats.integer(machine_code.read_accumulator(rt.ram)))


def _to_address(rt: Runtime, registers: Registers) -> Registers:
    value = machine_code.read_accumulator(rt.ram)
    if abs(value) >= 0x10000:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    _leave_integer(rt, address := int(value // 1))
    set_word(rt.ram, ADDRESS_ARGUMENT, address)
    return registers._replace(a=address >> 8 & 0xFF, y=address & 0xFF)


def _gives(value: Callable[[Registers], int]) -> _Act:
    return lambda rt, registers: machine_code.write_accumulator(rt.ram, float(value(registers)))


ENTRY_POINTS: dict[int, EntryPoint] = {
    # The cursor and the window
    0xFC58: EntryPoint(_monitor(Monitor.home), _returns_row_and_column),  # (HOME)
    0xFC42: EntryPoint(_monitor(Monitor.clear_to_end_of_window), _returns_row_and_column),  # (CLREOP)
    0xFC9C: EntryPoint(_monitor(Monitor.clear_to_end_of_row), _returns(a=SPACE)),  # (CLREOL)
    0xFC70: EntryPoint(_monitor(Monitor.scroll), _returns_row),  # (SCROLL)
    0xFC66: EntryPoint(_monitor(Monitor.down), _returns_row),  # (LF)
    0xFC62: EntryPoint(_monitor(Monitor.new_line), _returns_row),  # (CR)
    0xFC1A: EntryPoint(_monitor(Monitor.up), _returns_row),  # (UP)
    0xFC10: EntryPoint(_monitor(Monitor.left)),  # (BS)
    0xFBF4: EntryPoint(_monitor(Monitor.right)),  # (ADVANCE)
    0xFC22: EntryPoint(_monitor(Monitor.settle), _returns_row),  # (VTAB)
    0xFC24: EntryPoint(lambda rt, given: rt.monitor.aim_at_row(given.a), _returns_row),  # (VTABZ)
    0xFB5B: EntryPoint(lambda rt, given: rt.monitor.go_to_row(given.a), _returns_row),  # (TABV)
    0xFBC1: EntryPoint(lambda rt, given: rt.monitor.aim_at_row(given.a, False), _returns_row),  # (BASCALC)
    0xFB2F: EntryPoint(_reset_display, _returns_row),  # (INIT)
    0xFB39: EntryPoint(_switch_to_text, _returns_row),  # (SETTXT)
    0xFE80: EntryPoint(_sets(OUTPUT_MASK, 0x3F), _returns(y=0x3F)),  # (SETINV)
    0xFE84: EntryPoint(_sets(OUTPUT_MASK, 0xFF), _returns(y=0xFF)),  # (SETNORM)
    # Printing
    0xFDED: EntryPoint(
        lambda rt, given: console.send(rt, given.a, given.x, given.y), _after_printing
    ),  # (COUT)
    console.SCREEN_OUTPUT: EntryPoint(lambda rt, given: console.show(rt, given.a), _after_printing),
    0xFD8E: _sends(lambda _: "\r"),  # (CROUT)
    0xF948: _blanks(lambda _: 3),  # (PRBLNK)
    0xF94A: _blanks(lambda given: given.x),  # (PRBL2)
    0xFDDA: _sends(lambda given: f"{given.a:02X}"),  # (PRBYTE)
    0xFDE3: _sends(lambda given: f"{given.a % 16:X}"),  # (PRHEX)
    0xF941: _sends(lambda given: f"{given.a:02X}{given.x:02X}"),  # (PRNTAX)
    0xFF3A: _sends(lambda _: "\a"),  # (BELL)
    0xFF2D: EntryPoint(_print_err, _returns(a=BELL)),  # (PRERR)
    0xFBDD: EntryPoint(_monitor(Monitor.beep), _returns(a=0, y=0)),
    0xFE93: EntryPoint(lambda rt, _: set_word(rt.ram, OUTPUT_HOOK, console.SCREEN_OUTPUT)),  # (SETVID)
    0xED24: EntryPoint(_print_decimal),  # (LINPRT)
    power_on.PRINT_TEXT: EntryPoint(_print_text),  # (STROUT)
    0xDAFB: EntryPoint(lambda rt, _: console.write(rt, b"\r")),  # (CRDO)
    # Keys, paddles and time
    0xFD0C: EntryPoint(lambda rt, _: console.read_key(rt), _returns_key),  # (RDKEY)
    console.KEYBOARD_INPUT: EntryPoint(
        lambda rt, given: rt.schedule(console.await_key, given.a), _returns_key
    ),
    0xFD67: EntryPoint(lambda rt, _: console.read_line(rt, new_row=True), _returns_line),  # (GETLNZ)
    0xFD6A: EntryPoint(lambda rt, _: console.read_line(rt), _returns_line),  # (GETLN)
    0xFD6F: EntryPoint(lambda rt, _: console.edit_line(rt, 0), _returns_line),  # (GETLN1)
    0xFE89: EntryPoint(lambda rt, _: set_word(rt.ram, INPUT_HOOK, console.KEYBOARD_INPUT)),  # (SETKBD)
    0xFB1E: EntryPoint(_nothing, _read_paddle),  # (PREAD)
    0xFCA8: EntryPoint(lambda rt, given: rt.monitor.wait(given.a), _returns(a=0)),  # (WAIT)
    # Lo-res
    0xFB40: EntryPoint(_switch_to_lores, _returns_row),  # (SETGR)
    0xF832: EntryPoint(lambda rt, _: rt.monitor.clear_blocks(48)),  # (CLRSCR)
    0xF836: EntryPoint(lambda rt, _: rt.monitor.clear_blocks(40)),  # (CLRTOP)
    0xF864: EntryPoint(lambda rt, given: rt.monitor.set_colour(given.a), _returns_colour),  # (SETCOL)
    0xF800: EntryPoint(lambda rt, given: rt.monitor.plot(given.y, given.a)),  # (PLOT)
    0xF819: EntryPoint(_line_across, _returns_last_column),  # (HLINE)
    0xF828: EntryPoint(_line_down, _returns_last_row),  # (VLINE)
    0xF871: EntryPoint(_nothing, _returns_block),  # (SCRN)
    # Hi-res
    0xF3E2: EntryPoint(lambda rt, _: hires.show_page(rt, 1)),  # (HGR)
    0xF3D8: EntryPoint(lambda rt, _: hires.show_page(rt, 2)),  # (HGR2)
    0xF3F2: EntryPoint(lambda rt, _: hires.fill(rt, 0)),  # (HCLR)
    0xF3F4: EntryPoint(lambda rt, given: hires.fill(rt, given.a)),
    0xF3F6: EntryPoint(lambda rt, _: hires.fill(rt, rt.ram[PLOT_PATTERN])),  # (BKGND)
    0xF411: EntryPoint(_at_a_dot(hires.move_to)),  # (HPOSN)
    0xF457: EntryPoint(_at_a_dot(hires.plot)),  # (HPLOT)
    0xF53A: EntryPoint(_hires_line),  # (HLIN)
    0xF6EC: EntryPoint(_set_hires_colour),  # (SETHCOL)
    0xF5CB: EntryPoint(lambda rt, _: hires.locate_pen(rt)),  # (HFIND)
    # The text of the program, and its values
    NEXT_BYTE: EntryPoint(_next_byte, _current_byte),
    THIS_BYTE: EntryPoint(_nothing, _current_byte),
    0xDEBE: EntryPoint(lambda rt, _: _require(rt, COMMA), _after_requiring),  # (CHKCOM)
    0xDEC0: EntryPoint(lambda rt, given: _require(rt, given.a), _after_requiring),  # (SYNCHR)
    0xDD67: EntryPoint(_evaluates(_evaluate_number)),  # (FRMNUM)
    0xE6F8: EntryPoint(_evaluates(_evaluate_byte), _returns_byte),  # (GETBYT)
    0xE74C: EntryPoint(_evaluates(_comma_and_byte), _returns_byte),  # (COMBYTE)
    0xDFE3: EntryPoint(_evaluates(_find_variable), _returns_word(LAST_VARIABLE)),  # (PTRGET)
    0xE752: EntryPoint(_nothing, _to_address),  # (GETADR)
    0xE10C: EntryPoint(_to_integer),  # (AYINT)
    0xE2F2: EntryPoint(_gives(lambda given: int.from_bytes((given.a, given.y), signed=True))),  # (GIVAYF)
    0xE301: EntryPoint(_gives(lambda given: given.y)),  # (SNGFLT)
    # The rest
    0xFE2C: EntryPoint(_move),  # (MOVE)
    0xFF58: EntryPoint(_nothing),  # (IORTS)
    0xFB6F: EntryPoint(lambda rt, _: rt.ram.__setitem__(RESET_HOOK + 2, power_on.check_byte(rt.ram))),
    0xF328: EntryPoint(_nothing, _repair_stack),
    0xDEC9: _fails(Error.SYNTAX),
    power_on.ILLEGAL_QUANTITY: _fails(Error.ILLEGAL_QUANTITY),
    power_on.WARM_START: EntryPoint(_to_the_prompt, returns=False),
    power_on.PROMPT: EntryPoint(_to_the_prompt, returns=False),
    0xD566: EntryPoint(_run, returns=False),
}
