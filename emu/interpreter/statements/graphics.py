"""The lo-res and hi-res statements."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import HIRES_COLOUR, SHAPE_ROTATION, SHAPE_SCALE
from emu.applesoft.syntax import Node
from emu.hardware.text_page import COLUMNS
from emu.interpreter import hires, shapes
from emu.interpreter.runtime import Runtime
from emu.interpreter.statements.compiler import Context, compiles, does
from emu.interpreter.steps import Run


def _on_screen(column: int) -> int:
    if column >= COLUMNS:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    return column


@does("TEXT")
def text(rt: Runtime) -> None:
    rt.screen.text_mode()


@does("GR")
def gr(rt: Runtime) -> None:
    rt.screen.lores_mode()


@does("COLOR=")
def color(rt: Runtime, colour: int) -> None:
    rt.screen.set_colour(colour)


@does("PLOT")
def plot(rt: Runtime, x: int, y: int) -> None:
    rt.screen.plot(_on_screen(x), y)


@does("HLIN")
def hlin(rt: Runtime, start: int, end: int, y: int) -> None:
    rt.screen.line_across(min(start, end), _on_screen(max(start, end)), y)


@does("VLIN")
def vlin(rt: Runtime, start: int, end: int, x: int) -> None:
    rt.screen.line_down(min(start, end), max(start, end), _on_screen(x))


@does("HGR")
def hgr(rt: Runtime) -> None:
    hires.show_page(rt, 1)


@does("HGR2")
def hgr2(rt: Runtime) -> None:
    hires.show_page(rt, 2)


@does("HCOLOR=")
def hcolor(rt: Runtime, colour: int) -> None:
    rt.ram[HIRES_COLOUR] = hires.COLOURS[colour]


@does("ROT=")
def rot(rt: Runtime, rotation: int) -> None:
    rt.ram[SHAPE_ROTATION] = rotation


@does("SCALE=")
def scale(rt: Runtime, size: int) -> None:
    rt.ram[SHAPE_SCALE] = size


does("HPLOT")(hires.plot)
does("HPLOT TO")(hires.line_to)


@compiles("DRAW", "XDRAW")
def draw(context: Context, shape: Node, *point: Node) -> Run:
    rt, flipping = context.rt, context.action.verb == "XDRAW"
    number, coordinates = context.whole(shape), [context.whole(part) for part in point]

    def run() -> None:
        address = shapes.find(rt, number())
        if point:
            hires.move_to(rt, *[coordinate() for coordinate in coordinates])
        shapes.draw(rt, address, rt.ram[SHAPE_ROTATION], flipping)

    return run
