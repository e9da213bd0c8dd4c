"""The built-in Engine, which switches on and then runs steps and tasks until something stops them."""

import sys
from collections.abc import Mapping
from functools import cache
from struct import error as StructError

from emu.applesoft.errors import BasicError, UnsupportedError
from emu.applesoft.memory import AUTO_RUN, DIRECT_MODE, TRACING, reset_hooks
from emu.cpu.choosing import Cores
from emu.cpu.core import Registers, stop_at
from emu.engine import Device, OpenGosub, OpenLoop, Position, Status, Visit, Wait, type_own_keys
from emu.errors import InputError, Note
from emu.hardware.bus import Bus
from emu.interpreter import console, machine_code, power_on, prompt, stopping
from emu.interpreter.pointers import damaged, stray_pointer
from emu.interpreter.runtime import EntryPoint, Runtime, Saved
from emu.interpreter.stack import DEEP, NO_VARIABLE
from emu.interpreter.state import Mode
from emu.interpreter.statements import compile_step, run_short_of_stack, system

# Python's frames for the longest formulas, in functions that call each other as deeply as Applesoft allows.
_RECURSION_NEEDED = 8000

# What comes of following a pointer that a program has POKEd to somewhere beyond memory.
_WILD_POINTER = (IndexError, BufferError, StructError, ValueError)


@cache
def _entry_points() -> Mapping[int, EntryPoint]:
    from emu.interpreter.entry_points import ENTRY_POINTS

    return ENTRY_POINTS


class Interpreter:
    def __init__(self, bus: Bus, cpu_name: str | None = None) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_NEEDED))
        self._bus = bus
        self._fixed_size = memoryview(bus.memory)  # so that a stray slice cannot resize it
        cores = cache(lambda: Cores(bus, cpu_name))
        if cpu_name not in (None, "py65"):
            cores()  # a core that cannot be had is the user's mistake, to be reported now
        self._rt = Runtime(bus, compile_step, _entry_points, cores)
        power_on.switch_on(self._rt)
        type_own_keys(bus, "", self.step)
        bus.transcript.take_output()

    def start(self, seed: int | None) -> None:
        rt = self._rt
        rt.ram[AUTO_RUN] = 0
        power_on.set_reset_hook(rt.ram)
        self._connect_devices()
        if not (rt.state.mode is Mode.PROMPT and console.is_untouched(rt)):
            self.reset()
        statements = ["HOME:", "RUN\n"] if seed is None else [f"X=RND(-{seed})\n", "HOME:", "RUN\n"]
        type_own_keys(self._bus, "".join(statements), self.step, pauses=len(statements))

    def run(self, deadline: int) -> Status:
        return self._advance(deadline, by_statement=False)

    def step(self, deadline: int, into_then: bool = False) -> Status:
        return self._advance(deadline, by_statement=True, into_then=into_then)

    def follow(self, deadline: int, visit: Visit) -> Status:
        return self._advance(deadline, by_statement=True, into_then=True, visit=visit)

    def _advance(
        self, deadline: int, by_statement: bool, into_then: bool = False, visit: Visit | None = None
    ) -> Status:
        rt, bus, tasks = self._rt, self._bus, self._rt.state.tasks
        rt.deadline = deadline
        while bus.cycles < deadline:
            try:
                rt.catch_up()
                if (
                    by_statement
                    and rt.state.announced != bus.cycles
                    and self._is_between_statements(into_then)
                ):
                    rt.state.announced, step = bus.cycles, rt.next_step
                    if not visit or (step.line < DIRECT_MODE and visit(step.then_part or step.start)):
                        break
                if tasks:
                    if status := self._do_task():
                        return status
                elif (by_statement and not visit) or rt.ram[TRACING] >= 128 or rt.is_interrupted:
                    self._run_one_step()
                elif visit:
                    if self._follow_steps(deadline, visit):
                        break
                else:
                    self._run_steps(deadline)
            except BasicError as raised:
                stopping.fail(rt, raised)
            except UnsupportedError as raised:
                self._give_up(raised)
            except _WILD_POINTER:
                if (location := stray_pointer(rt.ram)) is None:
                    raise
                self._give_up(damaged(location))
        return Status.RUNNING

    def _run_steps(self, deadline: int) -> None:
        rt, bus, stack = self._rt, self._bus, self._rt.stack
        step, rt.pause, rt.state.traced = rt.next_step, deadline, False
        try:
            while bus.cycles < rt.pause:
                rt.step = step
                bus.cycles += step.cost
                if stack.level - step.stack_needed < DEEP and stack.lacks(step.stack_needed):
                    step = run_short_of_stack(rt, step) or step.next
                else:
                    step = step.run() or step.next
        finally:
            rt.next_step = step
            rt.publish_step()

    def _follow_steps(self, deadline: int, visit: Visit) -> bool:
        """Do as `_run_steps` does, but visit each statement after the first. Say whether a visit paused."""
        rt, bus, stack, state = self._rt, self._bus, self._rt.stack, self._rt.state
        step, rt.pause, state.traced = rt.code.compiled(rt.next_step), deadline, False
        try:
            while True:
                rt.step = step
                bus.cycles += step.cost
                if stack.level - step.stack_needed < DEEP and stack.lacks(step.stack_needed):
                    step = run_short_of_stack(rt, step) or step.next
                else:
                    step = step.run() or step.next
                if bus.cycles >= rt.pause or not step.end:
                    return False
                if (step.begins_statement or step.then_part) and step.line < DIRECT_MODE:
                    state.announced = bus.cycles
                    if visit(step.then_part or step.start):
                        return True
        finally:
            rt.next_step = step
            rt.publish_step()

    def _run_one_step(self) -> None:
        """Run one step, with the look for Ctrl-C and the TRACE that come before a statement."""
        rt = self._rt
        step = rt.code.compiled(rt.next_step)
        if not step.place.action and not rt.state.traced:
            if rt.is_interrupted:
                console.take_interrupt(rt)
                stopping.interrupt(rt, step.place)
                return
            if step.begins_statement and rt.ram[TRACING] >= 128 and step.line < DIRECT_MODE:
                rt.state.traced, rt.state.last_value = True, 1.0
                console.write(rt, b"#" + rt.spell(float(step.line)) + b" ")
                return
        self._run_steps(self._bus.cycles + 1)

    def _do_task(self) -> Status | None:
        rt, tasks = self._rt, self._rt.state.tasks
        (function, arguments), *rt.later_tasks = tasks
        tasks.clear()
        status = function(rt, *arguments)
        tasks += rt.later_tasks
        return status

    def _is_between_statements(self, or_after_then: bool = False) -> bool:
        rt = self._rt
        if rt.state.tasks or rt.state.traced:
            return False
        rt.catch_up()
        step = rt.code.compiled(rt.next_step)
        return step.begins_statement or (or_after_then and bool(step.then_part))

    def _give_up(self, reason: UnsupportedError) -> None:
        rt = self._rt
        place = f"in line {rt.line}, " if rt.line < DIRECT_MODE else ""
        self._bus.transcript.note(Note(place, reason), reason.kind, address=reason.address)
        rt.state.tasks.clear()
        rt.empty_stack()
        reset_hooks(rt.ram)
        self._connect_devices()
        prompt.report(rt, Status.ERROR)

    def attach(self, device: Device) -> None:
        self._rt.attached.append(device)
        self._rt.devices |= dict.fromkeys(device.traps, device)
        self._rt.stops = stop_at(device.traps, self._rt.stops)

    def _connect_devices(self) -> None:
        for device in self._rt.attached:
            device.connect()

    def waiting_for(self) -> Wait:
        rt = self._rt
        if rt.state.mode is not Mode.RUNNING:
            return Wait.PROMPT
        if rt.state.tasks and rt.state.tasks[0].function is system.watch:
            return Wait.WAIT
        return Wait.INPUT if console.is_editing(rt) else Wait.GET

    def idle(self, deadline: int) -> None:
        console.let_time_pass(self._rt, deadline)

    def reset(self) -> None:
        self._rt.state.tasks.clear()
        self._rt.state.mode = Mode.PROMPT
        power_on.reset(self._rt)
        type_own_keys(self._bus, "", self.step)  # a program may have arranged to be run by RESET

    def position(self) -> Position | None:
        rt = self._rt
        if rt.state.mode is not Mode.RUNNING:
            return None
        try:
            is_between = self._is_between_statements(or_after_then=rt.state.announced == self._bus.cycles)
            step = rt.code.compiled(rt.next_step if is_between or rt.state.traced else rt.step)
        except _WILD_POINTER:
            if stray_pointer(rt.ram) is None:
                raise
            return None
        address = (is_between and step.then_part) or step.start
        return Position(step.line, address) if step.line < DIRECT_MODE else None

    def frames(self) -> list[OpenLoop | OpenGosub]:
        rt = self._rt
        return [
            OpenGosub(resume.line)
            if variable == NO_VARIABLE
            else OpenLoop(resume.line, variable, limit, step, resume.pointer)
            for _, resume, variable, limit, step in (
                [] if rt.state.mode is not Mode.RUNNING else rt.stack.frames
            )
        ]

    def registers(self) -> Registers | None:
        return machine_code.registers_now(self._rt)

    def snapshot(self) -> object:
        return self._rt.snapshot()

    def restore(self, state: object) -> None:
        if not isinstance(state, Saved):
            raise InputError("that snapshot is of a machine with a ROM")
        self._rt.restore(state)

    def memory_changed(self) -> None:
        self._rt.memory_changed()
