"""The lo-res and hi-res statements."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import HIRES_COLOUR, SHAPE_ROTATION, SHAPE_SCALE
from emu.applesoft.syntax import Node
from emu.hardware.text_page import COLUMNS
from emu.interpreter import hires
from emu.interpreter.runtime import Runtime
from emu.interpreter.statements.compiler import BYTE_ARGUMENT, Context, compiles, does
from emu.interpreter.steps import Run

# Bytes of Applesoft's stack that are taken while each argument is evaluated.
_BLOCK, _LINE, _DOT, _SHAPE, _SHAPE_AT = (6, 6), (8, 8, 6), (4, 8), 6, (6, 10)


def _on_screen(column: int) -> int:
    if column >= COLUMNS:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    return column


@does("TEXT")
def text(rt: Runtime) -> None:
    rt.monitor.text_mode()


@does("GR")
def gr(rt: Runtime) -> None:
    rt.monitor.lores_mode()


@does("COLOR=", BYTE_ARGUMENT)
def color(rt: Runtime, colour: int) -> None:
    rt.monitor.set_colour(colour)


@does("PLOT", *_BLOCK)
def plot(rt: Runtime, x: int, y: int) -> None:
    rt.monitor.plot(_on_screen(x), y)


@does("HLIN", *_LINE)
def hlin(rt: Runtime, start: int, end: int, y: int) -> None:
    rt.monitor.line_across(min(start, end), _on_screen(max(start, end)), y)


@does("VLIN", *_LINE)
def vlin(rt: Runtime, start: int, end: int, x: int) -> None:
    rt.monitor.line_down(min(start, end), max(start, end), _on_screen(x))


@does("HGR")
def hgr(rt: Runtime) -> None:
    hires.show_page(rt, 1)


@does("HGR2")
def hgr2(rt: Runtime) -> None:
    hires.show_page(rt, 2)


@does("HCOLOR=", BYTE_ARGUMENT)
def hcolor(rt: Runtime, colour: int) -> None:
    rt.ram[HIRES_COLOUR] = hires.COLOURS[colour]


@does("ROT=", BYTE_ARGUMENT)
def rot(rt: Runtime, rotation: int) -> None:
    rt.ram[SHAPE_ROTATION] = rotation


@does("SCALE=", BYTE_ARGUMENT)
def scale(rt: Runtime, size: int) -> None:
    rt.ram[SHAPE_SCALE] = size


does("HPLOT", *_DOT)(hires.plot)
does("HPLOT TO", *_DOT)(hires.line_to)


@compiles("DRAW", "XDRAW")
def draw(context: Context, shape: Node, *point: Node) -> Run:
    rt, flipping = context.rt, context.action.verb == "XDRAW"
    number, coordinates = context.whole(shape, _SHAPE), context.wholes(point, _SHAPE_AT)

    def run() -> None:
        address = hires.find_shape(rt.ram, number())
        if point:
            hires.move_to(rt, *coordinates())
        hires.draw_shape(rt, address, flipping)

    return run
