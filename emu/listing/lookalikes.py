"""Holds the one table of the characters that scanners and typists take for digits."""

from typing import NamedTuple


class Lookalikes(NamedTuple):
    in_any_print: str = ""
    in_poor_print: str = ""
    in_line_numbers: str = ""  # where nothing but a digit can be meant
    letters: str = ""  # that the digit may stand for, the likeliest first
    rare_letters: str = ""


LOOKALIKES = {
    "0": Lookalikes("Oo©@", "Q®°", "D", letters="O", rare_letters="DQ"),
    "1": Lookalikes("IiLl", "|!", "]", letters="IL", rare_letters="JT"),
    "2": Lookalikes("", "Zz", letters="Z"),
    "5": Lookalikes("", "Ss$", "§", letters="S"),
    "6": Lookalikes("", "G", "b"),
    "8": Lookalikes("", "B", letters="B"),
    "9": Lookalikes("", "", "g"),
}

# Each is for str.translate, and includes the one before it.
TWINS = {ord(each): digit for digit, row in LOOKALIKES.items() for each in row.in_any_print}
COUSINS = TWINS | {ord(each): digit for digit, row in LOOKALIKES.items() for each in row.in_poor_print}
AS_DIGITS = COUSINS | {ord(each): digit for digit, row in LOOKALIKES.items() for each in row.in_line_numbers}


def letters_for(digit: str) -> str:
    """List the letters that a digit may stand for, the likeliest first."""
    return LOOKALIKES.get(digit, Lookalikes()).letters
