"""Applesoft's stack: the open loops and GOSUBs, and how many bytes each thing takes.

The original keeps everything on the 6502's stack of 256 bytes, and a program can tell: deep nesting is
OUT OF MEMORY, and a trapped error leaves bytes behind that hide the loops below. So the bytes are counted
here, although none is stored. All the counts were measured on a ROM.
"""

from collections.abc import Callable, Iterable
from itertools import count, repeat
from typing import NamedTuple, NoReturn, TypeVar

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import EMPTY_STACK
from emu.applesoft.syntax import (
    GARBLED,
    Action,
    Binary,
    Comparison,
    Element,
    Fault,
    Function,
    Group,
    Join,
    Node,
    Text,
    Unary,
    UserFunction,
    Variable,
    Whole,
    children,
)
from emu.interpreter.state import Place

_Value = TypeVar("_Value")

_FULL_STACK = 56  # a level of the stack pointer, which goes down from EMPTY_STACK
FOR_FRAME, GOSUB_FRAME = 18, 7
FOR_NEEDS, _GOSUB_NEEDS, _EXPRESSION_NEEDS = 74, 64, 63  # the lowest level at which each can begin
DEEP = 60  # with less room than this to spare, the stack covers $155 to $15D, where comparisons may stray
NO_VARIABLE = -1

_RETURN_ADDRESS = 2
_FUNCTION_CALL = 16  # held while the body of a DEF FN is evaluated
_ELEMENT, _EACH_SUBSCRIPT = 16, 2

# The bytes that each kind of node holds while each of its children is evaluated.
_HELD_BY_A_NODE: dict[type, tuple[int, ...]] = {
    Group: (5,),
    Unary: (12,),
    Binary: (0, 12),
    Comparison: (0, 12),
    Join: (0, 2),
    Function: (8,),
    UserFunction: (9,),
}
_HELD_BY_A_FUNCTION = {
    "SCRN(": (11, 11),
    **dict.fromkeys(["LEFT$", "RIGHT$", "MID$"], (6, 12, 14)),
    GARBLED: (0, 0),
}
# The same for each argument of a statement. For a variable that is assigned to, it is at the first subscript.
_HELD_BY_A_STATEMENT = {
    **dict.fromkeys(["COLOR=", "HCOLOR=", "ROT=", "SCALE=", "HTAB", "VTAB", "SPEED=", "PR#", "IN#"], (4,)),
    **dict.fromkeys(["ON GOTO", "ON GOSUB"], (4,)),
    **dict.fromkeys(["POKE", "WAIT"], (4, 4, 4)),
    **dict.fromkeys(["CALL", "HIMEM:", "LOMEM:"], (2,)),
    **dict.fromkeys(["TAB(", "SPC("], (5,)),
    **dict.fromkeys(["HLIN", "VLIN"], (8, 8, 6)),
    **dict.fromkeys(["HPLOT", "HPLOT TO"], (4, 8)),
    **dict.fromkeys(["DRAW", "XDRAW"], (6, 6, 10)),
    **dict.fromkeys(["NEXT", "DIM", "READ", "REPLY"], (11,)),
    "PLOT": (6, 6),
    "LET": (11, 2),
    "FOR": (11, 4, 4, 9),
    "DEF": (11, 11),
    "GET": (13,),
}
# How many of a statement's first arguments are variables that it assigns to.
_TARGETS = {**dict.fromkeys(["LET", "FOR", "NEXT", "DIM", "READ", "REPLY", "GET"], 1), "DEF": 2, "TARGET": 1}

# The bytes that an error leaves behind, on top of those held already, by what it happened in.
_LEFT_BY_A_NODE: dict[type, int] = {Binary: 7, UserFunction: 7, Text: 7, Join: 5, Function: 9, Element: 9}
_LEFT_BY_A_MISSING_VALUE, _LEFT_BY_A_TARGET = 9, 4
LEFT_BY = {"LET": 4, "DIM": 6, "GET": 4, "GOSUB": GOSUB_FRAME + _RETURN_ADDRESS}


def wrapped(level: int) -> int:
    """Bring a level into range. The lowest few count as the highest, since pushes go round to the top."""
    return (level - 6) % 256 + 6


class Frame(NamedTuple):
    """An open FOR loop, or a GOSUB, which has no variable."""

    level: int  # the stack pointer once it was pushed
    resume: Place
    variable: int = NO_VARIABLE
    limit: float = 0.0
    step: float = 0.0

    @property
    def level_before(self) -> int:
        return self.level + (GOSUB_FRAME if self.variable == NO_VARIABLE else FOR_FRAME)


SavedStack = tuple[int, int, tuple[Frame, ...], bool]


class Stack:
    """The stack of a running program."""

    __slots__ = ("depth", "frames", "level", "went_deep")

    def __init__(self) -> None:
        self.level = EMPTY_STACK  # the stack pointer between statements
        self.depth = 0  # how far below it a function or machine code has gone
        self.frames: list[Frame] = []
        self.went_deep = False

    def snapshot(self) -> SavedStack:
        return self.level, self.depth, tuple(self.frames), self.went_deep

    def restore(self, saved: SavedStack) -> None:
        self.level, self.depth, self.frames[:], self.went_deep = saved

    def empty(self) -> None:
        self.frames.clear()
        self.set_level(EMPTY_STACK)

    def open_loop(self, resume: Place, variable: int, limit: float, step: float) -> None:
        self.level -= FOR_FRAME
        self.frames.append(Frame(self.level, resume, variable, limit, step))

    def close_loop(self) -> None:
        self.level += FOR_FRAME
        self.frames.pop()

    def forget_loop(self, variable: int) -> None:
        """Drop a variable's loop, if it has one, and all the loops inside it."""
        if (loop := self._find(variable)) and loop.variable == variable:
            self.set_level(loop.level_before)

    def unwind_to(self, variable: int | None) -> Frame:
        """Find a variable's loop, or for None the innermost, and drop the loops inside it."""
        loop = self._find(variable)
        if loop is None or loop.variable == NO_VARIABLE:
            raise BasicError(Error.NEXT_WITHOUT_FOR)
        self.set_level(loop.level)
        return loop

    def require_room_for_a_call(self) -> None:
        self.require(_GOSUB_NEEDS)

    def enter_subroutine(self, resume: Place) -> None:
        self.level -= GOSUB_FRAME
        self.frames.append(Frame(self.level, resume))

    def leave_subroutine(self, barrier: int | None) -> Place:
        """Drop the innermost GOSUB and the loops inside it. A loop of the variable `barrier` hides it."""
        frame = self._find(barrier)
        if frame is None or frame.variable != NO_VARIABLE:
            while (loop := self._find(None)) and loop is not frame:
                self.set_level(loop.level_before)
            raise BasicError(Error.RETURN_WITHOUT_GOSUB, leftover=0)
        self.set_level(frame.level_before)
        return frame.resume

    def _find(self, variable: int | None) -> Frame | None:
        """Search down through the loops for that of a variable, or any if None. A GOSUB ends the search."""
        level = self.level
        for frame in reversed(self.frames):
            if frame.level != level:
                break
            if frame.variable in (variable, NO_VARIABLE) or variable is None:
                return frame
            level = frame.level_before
        return None

    def set_level(self, level: int) -> None:
        """Move the stack pointer. Frames above it are lost, and a gap below the last one hides them all."""
        self.level, self.depth = wrapped(level), 0
        while self.frames and self.frames[-1].level < self.level:
            self.frames.pop()

    def keep_leftovers(self, raised: BasicError) -> bool:
        """Leave on the stack what a trapped error was in the middle of, and say whether the stack wrapped."""
        leftover = self.depth + _RETURN_ADDRESS if raised.leftover is None else raised.leftover
        level = self.level - leftover
        self.set_level(level)
        return self.level != level

    @property
    def pointer(self) -> int:
        """The 6502's stack pointer now."""
        return self.level - self.depth

    def lacks(self, room: int) -> bool:
        spare = self.level - self.depth - room
        self.went_deep |= spare < DEEP
        return spare < 0

    def require(self, room: int) -> None:
        if self.lacks(room):
            self.overflow()

    def overflow(self) -> NoReturn:
        """Raise OUT OF MEMORY. The original has by then gone down the stack as far as it can."""
        raise BasicError(Error.OUT_OF_MEMORY, leftover=max(self.level - _FULL_STACK, 4))


class _Use(NamedTuple):
    depth: int  # the bytes that the enclosing parts of the statement hold
    leftover: int | None  # the bytes that an error here leaves behind, unless an enclosing part decides
    in_loop: bool  # whether it is FOR's limit or step, which come after an older loop has been dropped


class StackPlan:
    """How one action uses the stack, worked out from its tree before it is compiled.

    An expression on its own is given as the action "VALUE", and a variable as "TARGET".
    """

    def __init__(
        self, stack: Stack, action: Action, errors_are_trapped: bool, room: int | None = None
    ) -> None:
        """With `room`, a part that needs more than so many bytes is compiled to fail."""
        self.needed = 0
        self.needed_by_loop = FOR_NEEDS
        self._stack = stack
        self._errors_are_trapped = errors_are_trapped
        self._room = room
        self.is_roomy = room is None
        self._uses: dict[int, _Use] = {}  # by the identity of a node, since equal ones may differ in depth
        depths = iter(_HELD_BY_A_STATEMENT.get(action.verb, ()))
        for index, node in enumerate(action.arguments):
            if index < _TARGETS.get(action.verb, 0):
                self._add_target(node, next(depths, 0))
            else:
                self._add(node, next(depths, 0), in_loop=action.verb == "FOR" and index >= 2)

    def _add_target(self, node: Node, depth: int) -> None:
        if isinstance(node, Element):
            self._uses[id(node)] = _Use(depth, _LEFT_BY_A_TARGET, False)
            self._add(node, depth - _ELEMENT, False)
        elif isinstance(node, Fault):
            self._add(node, _RETURN_ADDRESS, False)

    def _add(self, node: Node, depth: int, in_loop: bool) -> None:
        # A fault also stands for all the arguments after it, which are never reached.
        self._uses.setdefault(id(node), _Use(depth, _left_by(node, depth), in_loop))
        for child, held in zip(children(node), _held_by(node), strict=False):
            self._add(child, depth + held, in_loop)

    def held_by_a_call(self, node: UserFunction) -> int:
        return self._uses[id(node)].depth + _FUNCTION_CALL

    def checked(self, node: Node, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
        """Note the room that an expression needs, and have it fail if it is known to have too little."""
        is_begun = not isinstance(node, Whole) and not (isinstance(node, Fault) and node.expected == "'('")
        depth, _, in_loop = self._uses[id(node)]
        needed = _EXPRESSION_NEEDS + depth if is_begun else 0
        if in_loop:
            self.needed_by_loop = max(self.needed_by_loop, needed)
        else:
            self.needed = max(self.needed, needed)
        if self._room is not None and self._room < needed:
            return self._stack.overflow
        return self.marked(node, evaluate)

    def marked(self, node: Node, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
        """Have an error in a node say how many bytes it leaves behind."""
        leftover = self._uses[id(node)].leftover
        return evaluate if leftover is None else self.on_error_leaves(leftover, evaluate)

    def on_error_leaves(self, leftover: int, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
        """Mark errors with the bytes that they leave behind, which only an ONERR handler can notice."""
        if not self._errors_are_trapped:
            return evaluate
        stack = self._stack

        def marking() -> _Value:
            try:
                return evaluate()
            except BasicError as raised:
                if raised.leftover is None:
                    raised.leftover = stack.depth + leftover
                raise

        return marking


def _held_by(node: Node) -> Iterable[int]:
    match node:
        case Element():
            return count(_ELEMENT, _EACH_SUBSCRIPT)
        case Join(right=Text() | Variable()):
            return 0, 0
        case Function(keyword) if keyword in _HELD_BY_A_FUNCTION:
            return _HELD_BY_A_FUNCTION[keyword]
    return _HELD_BY_A_NODE.get(type(node)) or repeat(0)


def _left_by(node: Node, depth: int) -> int | None:
    if isinstance(node, Whole):
        return max(depth, _RETURN_ADDRESS)
    if isinstance(node, Fault):
        return depth + (_LEFT_BY_A_MISSING_VALUE if node.expected == "a value" else _RETURN_ADDRESS)
    return depth + _LEFT_BY_A_NODE[type(node)] if type(node) in _LEFT_BY_A_NODE else None
