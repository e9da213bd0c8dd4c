"""Compiles a statement in RAM into steps. Each module here registers the compilers of some verbs."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import word
from emu.applesoft.parser import parse_statement
from emu.applesoft.syntax import Action, Statement
from emu.applesoft.tokens import COLON, LINE_HEADER
from emu.engine import Status
from emu.interpreter import costs, prompt, usr
from emu.interpreter.runtime import BEFORE_THE_BUFFER, Runtime
from emu.interpreter.state import Place, Task
from emu.interpreter.statements.compiler import VERBS, Context
from emu.interpreter.steps import Run, Step

# The commonest come first, since a program starts sooner for not loading those that it never needs.
_MODULES = ("assignment", "control", "printing", "restarting", "system", "reading", "graphics", "editing")


def _compiler_of(verb: str) -> Callable[..., Run]:
    for name in _MODULES:
        if verb not in VERBS:
            import_module(f"{__name__}.{name}")
    return VERBS[verb]


def compile_step(rt: Runtime, step: Step) -> None:
    ram = rt.ram
    pointer, line, _ = step.place
    if ram[pointer] == COLON or pointer == BEFORE_THE_BUFFER:
        _compile_statement(rt, step, line, pointer + 1)
    elif ram[pointer] == 0 and ram[pointer + 2]:
        _compile_statement(rt, step, word(ram, pointer + 3), pointer + 1 + LINE_HEADER)
    else:
        _compile_dead_end(rt, step)


def _compile_dead_end(rt: Runtime, step: Step) -> None:
    """Compile the end of the program, or text left over from a statement."""
    pointer, line, _ = step.place
    rt.code.depend_on(pointer, pointer + 3, step)
    step.line, step.start, step.end, step.next = line, pointer, pointer + 1, step
    step.begins_statement, step.then_part, step.cost = False, 0, costs.of_beginning(starts_line=False)

    def leftover_text() -> None:
        raise BasicError(Error.SYNTAX, leftover=0)

    step.run = leftover_text if rt.ram[pointer] else lambda: prompt.report(rt, Status.END)


@lru_cache(maxsize=256)
def _parsed(text: bytes, start: int) -> Statement:
    """Parse the text at an address. A program that POKEs its own text often goes back to an earlier form."""
    return parse_statement(bytes(start) + text, start)


def _compile_statement(rt: Runtime, asked_for: Step, line: int, start: int) -> None:
    pointer, from_line, wanted = asked_for.place
    end_of_line = rt.ram.index(0, start) + 1
    statement = _parsed(bytes(rt.ram[start:end_of_line]), start)
    actions = list(statement.actions)
    # An empty statement is still a step, and so is one that has shrunk under a waiting program.
    actions += [Action("NOTHING", (), statement.stop, statement.stop)] * (wanted + 1 - len(actions))
    steps = [rt.code[Place(pointer, from_line, index)] for index in range(len(actions))]
    steps.append(rt.code[Place(statement.stop, line)])
    for index, action in enumerate(actions):
        step = steps[index]
        if step.end:
            continue
        rt.code.depend_on(pointer, end_of_line, step)
        step.line, step.start, step.end, step.next = line, start, action.end, steps[index + 1]
        step.begins_statement = index == 0
        step.then_part = action.position if index and actions[index - 1].verb == "IF" else 0
        context = Context(rt, step, statement, action)
        step.cost += costs.of_action(action, statement)
        if step.begins_statement:
            step.cost += costs.of_beginning(starts_line=start > pointer + 1)
        step.run = _compiler_of(action.verb)(context, *action.arguments)
        step.stack_needed = context.plan.needed
        if context.usr_calls:
            _make_room_for_usr(rt, step, context.usr_calls)


def run_short_of_stack(rt: Runtime, step: Step) -> Step | None:
    """Compile a step afresh, so that it does all that comes before the part which runs out."""
    statement, once = parse_statement(rt.ram, step.start), Step(step.place)
    action, once.line = statement.actions[step.place.action], step.line
    context = Context(rt, once, statement, action, room=rt.stack.pointer)
    try:
        run = _compiler_of(action.verb)(context, *action.arguments)
        return rt.stack.overflow() if context.usr_calls else run()
    finally:
        once.release()


def _make_room_for_usr(rt: Runtime, step: Step, most_calls: float) -> None:
    step.evaluate = step.run
    task = Task(_evaluate, (step.place,))
    step.run = lambda: rt.schedule(usr.allowing, task, most_calls)


def _evaluate(rt: Runtime, place: Place) -> None:
    step = rt.code.compiled(rt.code[place])
    rt.next_step = step.evaluate() or step.next
