"""What the compilers of all statements share: their context, and the table that they join."""

from collections.abc import Callable
from typing import TypeVar

from emu.applesoft.syntax import Action, Node, Statement
from emu.interpreter.expressions import Compiler
from emu.interpreter.runtime import Runtime
from emu.interpreter.state import Place
from emu.interpreter.steps import Run, Step

_Compile = TypeVar("_Compile", bound=Callable[..., Run])
_Act = TypeVar("_Act", bound=Callable[..., None])

# Bytes of Applesoft's stack that are taken while a byte argument, or a target's subscript, is evaluated.
BYTE_ARGUMENT, TARGET_SUBSCRIPT = 4, 11

VERBS: dict[str, Callable[..., Run]] = {}


class Context(Compiler):
    """One action of a statement, being compiled into its step."""

    def __init__(self, rt: Runtime, step: Step, statement: Statement, action: Action) -> None:
        super().__init__(rt, step)
        self.step = step
        self.action = action
        self.fault_met = statement.fault
        self.after_statement = Place(statement.end, step.line)

    def wholes(self, nodes: tuple[Node, ...], depths: tuple[int, ...]) -> Callable[[], list[int]]:
        arguments = [self.whole(node, depth) for node, depth in zip(nodes, depths, strict=False)]
        return lambda: [argument() for argument in arguments]


def compiles(*verbs: str) -> Callable[[_Compile], _Compile]:
    """Register `function(context, *arguments)`, which makes the closure for an action."""

    def register(function: _Compile) -> _Compile:
        VERBS.update(dict.fromkeys(verbs, function))
        return function

    return register


def does(verb: str, *depths: int) -> Callable[[_Act], _Act]:
    """Register `function(runtime, *whole_numbers)`, with the stack's depth at each of its arguments."""

    def register(act: _Act) -> _Act:
        @compiles(verb)
        def compile_action(context: Context, *nodes: Node) -> Run:
            rt, arguments = context.rt, context.wholes(nodes, depths)
            return (lambda: act(rt, *arguments())) if nodes else lambda: act(rt)

        return act

    return register
