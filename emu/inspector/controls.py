"""Shows the inspector's buttons, the bar of the run so far, and a line on what the machine is doing."""

from collections.abc import Callable

from emu.applesoft.memory import PROMPT
from emu.engine import Wait
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.sheet import SIDE_WIDTH, Ink, Meter, Row, Span, justified, spaced, width_of
from emu.inspector.transport import Transport
from emu.machine import Machine

Button = Callable[[str, str, bool], Span]  # takes a key's name, a label, and whether it is pressed in

_MONITOR_PROMPT = ord("*") | 0x80


def buttons_row(transport: Transport, button: Button) -> Row:
    held, rate = transport.paused or transport.stepping, transport.rate
    return spaced(
        button("F5", "F5 Go on" if held else "F5 Pause", held),
        button("F6", f"F6 {rate}/s".ljust(8) if rate else "F6 Slow ", bool(rate)),
        button("F7", "F7 Back", False),
        button("F8", "F8 Step ", False),
        button("Ctrl-F7", "Step over", False),
    )


def history_row(transport: Transport, button: Button, seek: Callable[[float], None], more: Row) -> Row:
    """Show the bar that drags through time, in the room that `more` buttons leave."""
    timeline = transport.timeline
    reached = round(timeline.moment / timeline.length, 3) if timeline.length else 1
    back, forward = button("Shift-F7", "-1s", False), button("Shift-F8", "+1s", False)
    width = SIDE_WIDTH - width_of(spaced(back, forward, *more)) - 1
    ink = Ink.STRING if timeline.replaying else Ink.KEYWORD
    return spaced(back, Meter(width, 0, reached, ink, seek), forward, *more)


def state_row(machine: Machine, transport: Transport, line: int | None) -> Row:
    timeline = transport.timeline
    behind = (timeline.length - timeline.moment) / CYCLES_PER_SECOND
    past = (Span(f"{behind:.{3 if behind < 1 else 1}f}s ago", Ink.STRING),) if timeline.replaying else ()
    return justified((Span(_doing(machine, transport, line), Ink.HEADING),), past, SIDE_WIDTH)


def at_monitor_prompt(machine: Machine, transport: Transport) -> bool:
    return (
        transport.timeline.waiting
        and machine.bus.memory[PROMPT] == _MONITOR_PROMPT
        and machine.engine.waiting_for() in (Wait.PROMPT, Wait.INPUT)
    )


def _doing(machine: Machine, transport: Transport, line: int | None) -> str:
    waiting = transport.timeline.waiting
    if line is None and waiting:
        place = "the Monitor's *" if at_monitor_prompt(machine, transport) else "BASIC's ]"
        return f"Paused at {place}" if transport.paused else f"Waiting at {place} prompt"
    if line is None:
        if transport.in_machine_code:
            return "Paused in machine code" if transport.paused else "Running machine code"
        return "Paused" if transport.paused else "Running"
    if transport.paused:
        return f"Paused in line {line}" + (": needs a key" if waiting else "")
    if waiting:
        return f"Line {line} is waiting for a key"
    if transport.in_machine_code:
        return f"Line {line} runs machine code"
    return "Replaying" if transport.replaying else "Running slowly" if transport.rate else "Running"
