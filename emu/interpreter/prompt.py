"""The `]` prompt: takes a typed line, and either enters it in the program or runs it."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import AUTO_RUN, CURRENT_LINE, DIRECT_MODE, INPUT_BUFFER, ONERR_ARMED
from emu.applesoft.parser import parse_line_number
from emu.applesoft.syntax import LineNumber
from emu.applesoft.tokens import TOKENS, tokenize
from emu.engine import Status
from emu.interpreter import console
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import BEFORE_THE_BUFFER, Runtime
from emu.interpreter.state import Mode, Place

_PROMPT_CHARACTER = ord("]") | 0x80


def report(rt: Runtime, status: Status | None) -> None:
    """Tell the caller why the program has stopped, and then go to the prompt."""
    rt.schedule(_stop, status)


def _stop(rt: Runtime, status: Status | None) -> Status | None:
    rt.state.mode = Mode.PROMPT
    for device in rt.attached:
        status = device.at_prompt(status)
    rt.schedule(_ask_for_a_line)
    return status


def come_back(rt: Runtime) -> None:
    """Go to the prompt. That is an end to report only if a program was running."""
    if rt.state.mode is Mode.RUNNING:
        report(rt, Status.END)
    else:
        show(rt)


def show(rt: Runtime) -> None:
    rt.state.mode = Mode.PROMPT
    report(rt, None)


def _ask_for_a_line(rt: Runtime) -> None:
    console.write(rt, b"\r")
    console.read_text(rt, _PROMPT_CHARACTER)
    rt.schedule(_take_line)


def _take_line(rt: Runtime) -> None:
    ram = rt.ram
    ram[ONERR_ARMED] >>= 1
    typed = bytes(ram[INPUT_BUFFER : ram.index(0, INPUT_BUFFER)]).lstrip(b" ")
    if not typed:
        show(rt)
        return
    ram[CURRENT_LINE + 1] = DIRECT_MODE >> 8
    rt.bus.cycles += len(typed) * CYCLES["character tokenized"]
    if ram[AUTO_RUN] >= 128:
        _run_directly(rt, bytes([TOKENS["RUN"]]))
    elif typed[:1].isdigit():
        _enter(rt, typed)
    else:
        _run_directly(rt, tokenize(typed))


def _enter(rt: Runtime, typed: bytes) -> None:
    number = parse_line_number(rt.ram, INPUT_BUFFER)
    if not isinstance(number, LineNumber):
        raise BasicError(Error.SYNTAX)
    rt.line_entry.enter(rt.ram, number.number, tokenize(typed.lstrip(b"0123456789 ")))
    rt.clear()
    rt.memory_changed()
    show(rt)


def _run_directly(rt: Runtime, tokens: bytes) -> None:
    end = INPUT_BUFFER + len(tokens)
    rt.ram[INPUT_BUFFER : end + 1] = tokens + b"\0"
    rt.ram[end + 2] = 0  # reads as the link that closes a program
    rt.memory_changed()
    rt.state.mode = Mode.RUNNING
    rt.step = rt.next_step = rt.code[Place(BEFORE_THE_BUFFER, rt.line)]
