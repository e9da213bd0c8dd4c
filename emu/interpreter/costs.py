"""What each piece of work costs a real Apple, in cycles. Only the pace of a program depends on it.

The numbers in CYCLES are fitted weights, and not measurements of one thing each: together they give the
ROM's time for a statement to within a few percent. Where the fit cannot tell one piece of work from others
that always come with it, they bear its cost, and it gets the fit's floor of 6.

`python -m difftest.fit_costs` fits the table to a ROM by least squares, and prints it in this form.
"""

from collections.abc import Callable
from functools import lru_cache
from math import log10

from emu.applesoft.names import Kind
from emu.applesoft.program import Search
from emu.applesoft.syntax import (
    Action,
    Binary,
    Comparison,
    Element,
    Function,
    Group,
    Join,
    LineNumber,
    Node,
    Number,
    Statement,
    Text,
    Unary,
    UserFunction,
    Variable,
    Whole,
    is_string,
    kind_of_target,
)
from emu.applesoft.tokens import MINUS
from emu.hardware.bus import Bus

_Operate = Callable[[float, float], float]

KEY_POLL = 15  # one turn of a loop that waits for a key
WAIT_LAP = 14  # one turn of WAIT's loop, which must not keep step with the video's 65 cycles a line
ERROR = 300  # not fitted; without it, an ONERR with no line to go to would never reach a deadline


CYCLES = {
    "&": 84,
    "CALL": 484,
    "CLEAR": 205,
    "COLOR=": 229,
    "COMMA": 176,
    "CONT": 6,
    "DATA": 152,
    "DEF": 1057,
    "DEL": 904,
    "DIM": 6,
    "DRAW": 6,
    "END": 6,
    "END GET": 6,
    "END INPUT": 175,
    "END READ": 6,
    "FAIL": 879,
    "FLASH": 118,
    "FOR": 926,
    "GET": 705,
    "GOSUB": 831,
    "GOTO": 629,
    "GR": 3,
    "HCOLOR=": 275,
    "HGR": 562,
    "HGR2": 566,
    "HIMEM:": 49,
    "HLIN": 194,
    "HOME": 124,
    "HPLOT": 601,
    "HPLOT TO": 590,
    "HTAB": 228,
    "IF": 279,
    "IN#": 141,
    "INPUT": 6,
    "INVERSE": 115,
    "LET": 585,
    "LIST": 1209,
    "LOMEM:": 213,
    "NEW": 6,
    "NEWLINE": 113,
    "NEXT": 728,
    "NORMAL": 127,
    "NOTHING": 122,
    "NOTRACE": 99,
    "ON GOSUB": 1186,
    "ON GOTO": 1204,
    "ONERR": 235,
    "PLOT": 349,
    "POKE": 201,
    "POP": 152,
    "PR#": 128,
    "PRINT": 285,
    "READ": 779,
    "REM": 203,
    "REPLY": 459,
    "RESTORE": 105,
    "RESUME": 45,
    "RETURN": 319,
    "ROT=": 120,
    "RUN": 466,
    "SCALE=": 248,
    "SPC(": 186,
    "SPEED=": 71,
    "START GET": 6,
    "START READ": 131,
    "STOP": 6,
    "TAB(": 240,
    "TEXT": 218,
    "TRACE": 137,
    "VLIN": 6,
    "VTAB": 273,
    "WAIT": 426,
    "XDRAW": 47,
    "*": 6,
    "* by a fraction": 2798,
    "* of nonzeros": 1292,
    "+": 358,
    "-": 716,
    "/": 385,
    "/ by a fraction": 2465,
    "/ of nonzeros": 2043,
    "ABS": 623,
    "AND": 367,
    "ASC": 550,
    "ATN": 4389,
    "ATN of a nonzero": 36874,
    "CHR$": 145,
    "COS": 20366,
    "COS of a nonzero": 5053,
    "EXP": 3477,
    "EXP of a nonzero": 20985,
    "FN": 1154,
    "FRE": 6,
    "INT": 1084,
    "LEFT$": 567,
    "LEN": 852,
    "LOG": 6,
    "LOG of a nonzero": 20674,
    "MID$": 750,
    "OR": 373,
    "PDL": 982,
    "PEEK": 436,
    "POS": 278,
    "RIGHT$": 562,
    "RND": 6,
    "RND of a nonzero": 2681,
    "SCRN(": 633,
    "SGN": 883,
    "SIN": 3943,
    "SIN of a nonzero": 21066,
    "SQR": 546,
    "SQR of a nonzero": 45466,
    "STR$": 209,
    "TAN": 7282,
    "TAN of a nonzero": 40774,
    "USR": 497,
    "VAL": 528,
    "^": 20,
    "^ by a fraction": 47419,
    "^ of nonzeros": 44493,
    "all digits formatted": 1724,
    "array made": 660,
    "array passed": 96,
    "block": 59,
    "block's row": 55,
    "byte copied by the Monitor": 49,
    "byte moved": 16,
    "byte read": 21,
    "byte searched for DATA": 25,
    "byte skipped": 18,
    "byte zeroed": 11,
    "cell cleared": 14,
    "cell scrolled": 16,
    "character copied": 16,
    "character printed": 171,
    "character tokenized": 6,
    "collection pass": 549,
    "descriptor searched": 53,
    "dot across": 83,
    "dot down": 86,
    "element": 1026,
    "entry point": 6,
    "first digit": 189,
    "fraction formatted": 6,
    "further digit": 1086,
    "further subscript": 693,
    "integer assigned": 421,
    "integer read": 196,
    "key read": 145,
    "keyword passed": 110,
    "line": 6,
    "line passed": 51,
    "line's digit": 19,
    "literal": 267,
    "large counter": 96,
    "NEXT's variable": 193,
    "number formatted": 5997,
    "numbers compared": 655,
    "numeral": 763,
    "page filled": 278464,
    "page filled with colour": 336044,
    "parentheses": 309,
    "row": 102,
    "shape's step": 97,
    "shape's vector": 115,
    "statement": 60,
    "string assigned": 6,
    "string placed": 364,
    "strings compared": 1700,
    "strings joined": 96,
    "tenfold": 191,
    "tenth": 1740,
    "unary operator": 6,
    "variable made": 155,
    "variable passed": 47,
    "variable read": 411,
    "variable searched": 66,
    "whole number": 283,
    "zero formatted": 248,
}


_WORK_OF_A_NODE: dict[type, str] = {
    Text: "literal",
    Group: "parentheses",
    Unary: "unary operator",
    Join: "strings joined",
    Whole: "whole number",
    UserFunction: "FN",
}


def of_node(node: Node) -> int:
    """Price one node of an expression, without its children and whatever their values."""
    match node:
        case Number(_, spelling):
            return numeral_cost(spelling)
        case Variable() | Element():
            return CYCLES["variable read"] + CYCLES["integer read"] * (kind_of_target(node) is Kind.INTEGER)
        case Binary(work) | Function(work):
            return CYCLES.get(work, 0)
        case Comparison(_, left):
            return CYCLES["strings compared" if is_string(left) else "numbers compared"]
    return CYCLES[_WORK_OF_A_NODE[type(node)]] if type(node) in _WORK_OF_A_NODE else 0


def of_subscripts(node: Element) -> int:
    return CYCLES["element"] + CYCLES["further subscript"] * (len(node.subscripts) - 1)


def of_action(action: Action, statement: Statement) -> int:
    """Price an action, without its expressions. None is free, so that a deadline can fall after any."""
    cost = CYCLES.get(action.verb, 1)
    if action.verb != "REM":
        cost += CYCLES["byte read"] * (action.end - action.position)
    if action.verb in ("NOTHING", "DATA", "REM"):
        cost += of_skipping(statement.end - action.position)
    elif action.verb == "NEXT" and action.arguments:
        cost += CYCLES["NEXT's variable"]
    elif action.verb in ("LET", "FOR") and (kind := kind_of_target(action.arguments[0])) is not Kind.REAL:
        cost += CYCLES["string assigned" if kind is Kind.STRING else "integer assigned"]
    return cost


def of_beginning(starts_line: bool) -> int:
    """Price the move on to a statement."""
    return CYCLES["statement"] + CYCLES["line"] * starts_line


def of_skipping(byte_count: int) -> int:
    return CYCLES["byte skipped"] * byte_count


def of_jump(search: Search, target: LineNumber) -> int:
    """Price reading a line's number and searching for that line."""
    return search.lines_passed * CYCLES["line passed"] + target.digits * CYCLES["line's digit"]


def charging(bus: Bus, operator: str, operate: _Operate) -> _Operate:
    """Have `*`, `/` and `^` pay for their operands: a zero is quick, and a long fraction is slow."""
    if operator not in ("*", "/", "^"):
        return operate
    short_cost, long_cost = CYCLES[f"{operator} of nonzeros"], CYCLES[f"{operator} by a fraction"]

    def charged(left: float, right: float) -> float:
        if left and right:
            bus.cycles += short_cost if (right * 16.0).is_integer() else long_cost
        return operate(left, right)

    return charged


def charging_series(bus: Bus, keyword: str, calculate: Callable[[float], float]) -> Callable[[float], float]:
    """Have a function such as SIN pay for its series, which a zero does not need."""
    cost = CYCLES[f"{keyword} of a nonzero"]

    def charged(argument: float) -> float:
        if argument:
            bus.cycles += cost
        return calculate(argument)

    return charged


def delay(amount: int) -> int:
    """Price the Monitor's delay routine, by the formula in Apple's reference manual."""
    amount = amount or 256
    return (26 + 27 * amount + 5 * amount * amount) // 2


@lru_cache(maxsize=4096)
def numeral_cost(spelling: bytes) -> int:
    """Price a number's digits, which Applesoft converts afresh each time that it meets them."""
    mantissa, _, exponent = spelling.partition(b"E")
    whole, _, fraction = mantissa.partition(b".")
    digits = (whole + fraction).strip(b" +-").lstrip(b"0")
    power = int(b"0" + bytes(filter(b"0123456789".__contains__, exponent))[:2])
    scale = (-power if b"-" in exponent or MINUS in exponent else power) - len(fraction)
    return (
        CYCLES["numeral"]
        + len(digits[:1]) * CYCLES["first digit"]
        + len(digits[1:]) * CYCLES["further digit"]
        + _scaling_cost(scale)
    )


def printing_cost(value: float) -> int:
    """Price printing a number, which is scaled to nine digits before they are taken off."""
    if not value:
        return CYCLES["zero formatted"]
    size = abs(value)
    cost = CYCLES["number formatted"]
    if size < 1:
        size, cost = size * 1e9, cost + CYCLES["fraction formatted"]
    if not size.is_integer():
        cost += CYCLES["all digits formatted"]
    return cost + _scaling_cost(8 - int(log10(size) // 1))


def _scaling_cost(power: int) -> int:
    return power * CYCLES["tenfold"] if power > 0 else -power * CYCLES["tenth"]
