"""What the compilers of all statements share: their context, and the table that they join."""

from collections.abc import Callable
from typing import TypeVar

from emu.applesoft.syntax import Action, Node, Statement
from emu.interpreter.expressions import Compiler
from emu.interpreter.runtime import Runtime
from emu.interpreter.stack import LEFT_BY
from emu.interpreter.state import Place
from emu.interpreter.steps import Run, Step

_Compile = TypeVar("_Compile", bound=Callable[..., Run])
_Act = TypeVar("_Act", bound=Callable[..., None])

VERBS: dict[str, Callable[..., Run]] = {}


class Context(Compiler):
    """One action of a statement, being compiled into its step."""

    def __init__(
        self, rt: Runtime, step: Step, statement: Statement, action: Action, room: int | None = None
    ) -> None:
        super().__init__(rt, step, action, room)
        self.step = step
        self.action = action
        self.fault_met = statement.fault
        self.after_statement = Place(statement.end, step.line)

    def as_part_of(self, verb: str, run: Run) -> Run:
        """Have an error in `run` leave on the stack what one in such a statement does."""
        return self.plan.on_error_leaves(LEFT_BY[verb], run)


def compiles(*verbs: str) -> Callable[[_Compile], _Compile]:
    """Register `function(context, *arguments)`, which makes the closure for an action."""

    def register(function: _Compile) -> _Compile:
        VERBS.update(dict.fromkeys(verbs, function))
        return function

    return register


def does(verb: str) -> Callable[[_Act], _Act]:
    """Register `function(runtime, *arguments)`, for an action whose arguments are all whole numbers."""

    def register(act: _Act) -> _Act:
        @compiles(verb)
        def compile_action(context: Context, *nodes: Node) -> Run:
            rt = context.rt
            match [context.whole(node) for node in nodes]:
                case []:
                    return lambda: act(rt)
                case [only]:
                    return lambda: act(rt, only())
                case [first, second]:
                    return lambda: act(rt, first(), second())
                case arguments:
                    return lambda: act(rt, *[argument() for argument in arguments])

        return act

    return register
