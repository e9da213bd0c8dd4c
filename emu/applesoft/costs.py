"""What each piece of work costs a real Apple, in cycles.

`python -m difftest.fit_costs` fits the table to a ROM by least squares, and prints it in this form.
"""

from math import log10

from emu.applesoft.tokens import MINUS

KEY_POLL = 15  # one turn of a loop that waits for a key


CYCLES = {
    "&": 87,
    "CALL": 550,
    "CLEAR": 173,
    "COLOR=": 277,
    "COMMA": 146,
    "CONT": 0,
    "DATA": 87,
    "DEF": 1042,
    "DEL": 0,
    "DIM": 0,
    "DRAW": 525,
    "END": 0,
    "END GET": 0,
    "END INPUT": 43,
    "END READ": 0,
    "FAIL": 831,
    "FLASH": 96,
    "FOR": 1180,
    "GET": 683,
    "GOSUB": 580,
    "GOTO": 396,
    "GR": 0,
    "HCOLOR=": 291,
    "HGR": 353,
    "HGR2": 356,
    "HIMEM:": 255,
    "HLIN": 447,
    "HOME": 83,
    "HPLOT": 670,
    "HPLOT TO": 579,
    "HTAB": 252,
    "IF": 460,
    "IN#": 225,
    "INPUT": 388,
    "INVERSE": 83,
    "LET": 603,
    "LIST": 1145,
    "LOMEM:": 405,
    "NEW": 0,
    "NEWLINE": 98,
    "NEXT": 700,
    "NORMAL": 100,
    "NOTHING": 91,
    "NOTRACE": 62,
    "ON GOSUB": 1072,
    "ON GOTO": 1516,
    "ONERR": 195,
    "PLOT": 432,
    "POKE": 408,
    "POP": 125,
    "PR#": 207,
    "PRINT": 355,
    "READ": 806,
    "REM": 153,
    "REPLY": 445,
    "RESTORE": 80,
    "RESUME": 0,
    "RETURN": 292,
    "ROT=": 187,
    "RUN": 336,
    "SCALE=": 260,
    "SPC(": 443,
    "SPEED=": 120,
    "START GET": 24,
    "START READ": 131,
    "STOP": 0,
    "TAB(": 473,
    "TEXT": 185,
    "TRACE": 109,
    "VLIN": 0,
    "VTAB": 346,
    "WAIT": 591,
    "XDRAW": 778,
    "*": 300,
    "* by a fraction": 3978,
    "* of nonzeros": 1297,
    "+": 491,
    "-": 1019,
    "/": 405,
    "/ by a fraction": 3619,
    "/ of nonzeros": 2245,
    "ABS": 588,
    "AND": 0,
    "ASC": 422,
    "ATN": 3659,
    "ATN of a nonzero": 37458,
    "CHR$": 186,
    "COS": 13787,
    "COS of a nonzero": 9701,
    "EXP": 2729,
    "EXP of a nonzero": 20651,
    "FN": 1088,
    "FRE": 0,
    "INT": 928,
    "LEFT$": 620,
    "LEN": 877,
    "LOG": 2581,
    "LOG of a nonzero": 15244,
    "MID$": 874,
    "OR": 1540,
    "PDL": 720,
    "PEEK": 283,
    "POS": 891,
    "RIGHT$": 684,
    "RND": 2078,
    "SCRN(": 743,
    "SGN": 848,
    "SIN": 3629,
    "SIN of a nonzero": 22240,
    "SQR": 370,
    "SQR of a nonzero": 42396,
    "STR$": 279,
    "TAN": 7666,
    "TAN of a nonzero": 40558,
    "USR": 518,
    "VAL": 665,
    "^": 0,
    "^ by a fraction": 47629,
    "^ of nonzeros": 39171,
    "all digits formatted": 1463,
    "array made": 769,
    "array passed": 95,
    "block": 52,
    "block's row": 61,
    "byte copied by the Monitor": 51,
    "byte moved": 16,
    "byte read": 24,
    "byte searched for DATA": 25,
    "byte skipped": 21,
    "byte zeroed": 11,
    "cell cleared": 14,
    "cell scrolled": 16,
    "character copied": 10,
    "character printed": 161,
    "character tokenized": 0,
    "collection pass": 654,
    "descriptor searched": 31,
    "dot across": 85,
    "dot down": 88,
    "element": 1105,
    "entry point": 0,
    "error": 0,
    "first digit": 265,
    "fraction formatted": 0,
    "further digit": 1038,
    "further subscript": 535,
    "integer assigned": 363,
    "integer read": 132,
    "key read": 121,
    "keyword passed": 111,
    "line": 0,
    "line passed": 53,
    "line's digit": 74,
    "literal": 170,
    "NEXT's variable": 267,
    "number formatted": 6486,
    "numbers compared": 765,
    "numeral": 595,
    "page filled": 278649,
    "page filled with colour": 336158,
    "parentheses": 293,
    "row": 104,
    "shape's step": 98,
    "shape's vector": 60,
    "statement": 85,
    "string assigned": 0,
    "string placed": 361,
    "strings compared": 852,
    "strings joined": 323,
    "tenfold": 141,
    "tenth": 2004,
    "unary operator": 85,
    "variable made": 237,
    "variable passed": 30,
    "variable read": 360,
    "variable searched": 65,
    "whole number": 328,
    "zero formatted": 305,
}


def delay(amount: int) -> int:
    """The Monitor's delay routine, by the formula in Apple's reference manual."""
    amount = amount or 256
    return (26 + 27 * amount + 5 * amount * amount) // 2


def numeral_cost(spelling: bytes | bytearray) -> int:
    """Applesoft converts a number's digits afresh each time that it meets them."""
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
    """A number is scaled to nine digits before they are taken off."""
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
