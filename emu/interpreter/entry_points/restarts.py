"""Entry points that leave what was running: for the prompt, the Monitor, or a fresh start."""

from collections.abc import Callable

from emu.applesoft.memory import BRK_HOOK, DIRECT_MODE, MONITOR_PC, PROGRAM, STACK_PAGE, set_word, word
from emu.cpu.core import Registers
from emu.interpreter import console, machine_code, monitor, power_on, prompt
from emu.interpreter.entry_points.parts import nothing
from emu.interpreter.runtime import EntryPoint, Runtime
from emu.interpreter.screen import BELL
from emu.interpreter.state import Mode, Place

_UNDER_A_MONITOR_COMMAND = 4  # bytes on the stack: the return addresses of the command and of the CALL


def _leaves_for(*acts: Callable[[Runtime], None]) -> EntryPoint:
    def act(rt: Runtime, given: Registers) -> None:
        for each in acts:
            rt.then(each)

    return EntryPoint(act, returns=False)


def _the_prompt(rt: Runtime) -> None:
    """Go to the prompt, leaving the stack as it is."""
    rt.stack.set_level(rt.stack.pointer)
    prompt.come_back(rt)


def _run(rt: Runtime) -> None:
    rt.clear()
    rt.state.mode = Mode.RUNNING
    rt.next_step = rt.code[Place(word(rt.ram, PROGRAM) - 1, DIRECT_MODE)]


def _drop_the_monitors_call(rt: Runtime) -> None:
    rt.stack.depth -= _UNDER_A_MONITOR_COMMAND


def _bell(rt: Runtime) -> None:
    console.send(rt, BELL)


def _on_brk(rt: Runtime, given: Registers) -> Registers:
    """Save the registers as they were at the BRK, and go where the hook at 1008 points."""
    flags, low, high = (rt.ram[STACK_PAGE + (given.sp + depth) % 256] for depth in (1, 2, 3))
    set_word(rt.ram, MONITOR_PC, high << 8 | low)
    monitor.save_registers(rt.ram, given._replace(p=flags, sp=given.sp - 1 & 0xFF))
    return machine_code.handing_back(
        rt, given._replace(sp=given.sp + 3 & 0xFF, p=flags), word(rt.ram, BRK_HOOK)
    )


ENTRY_POINTS = {
    power_on.WARM_START: _leaves_for(_the_prompt),
    power_on.PROMPT: _leaves_for(_the_prompt),
    0xD566: _leaves_for(_run),
    0xD7D2: _leaves_for(machine_code.go_on_in_basic),  # (NEWSTT)
    0xD823: _leaves_for(machine_code.go_on_in_basic),
    0xD9C6: _leaves_for(_drop_the_monitors_call, machine_code.go_on_in_basic),
    power_on.COLD_START: _leaves_for(power_on.start_applesoft),
    power_on.POWER_UP: _leaves_for(power_on.power_up),  # (PWRUP)
    0xFA62: _leaves_for(power_on.reset),  # (RESET)
    machine_code.BRK_HANDLER: EntryPoint(nothing, _on_brk),  # (IRQ)
    power_on.SHOW_BRK: _leaves_for(monitor.after_brk),  # (OLDBRK)
    0xFF59: _leaves_for(power_on.reset_hardware, _bell, monitor.enter),  # (OLDRST)
    0xFF65: _leaves_for(_bell, monitor.enter),  # (MON)
    0xFF69: _leaves_for(monitor.enter),  # (MONZ)
    0xFF70: _leaves_for(monitor.obey_line),
}
