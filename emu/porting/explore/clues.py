"""Gathers what a listing shows about one of its questions, and judges how odd an answer to it would be."""

import re

from emu.applesoft.model import Program, Site
from emu.applesoft.syntax import Comparison, Number, Text, Variable, is_string
from emu.applesoft.walk import nodes
from emu.engine import Wait
from emu.porting.explore.turns import ABSURD, ODD, Answer, Question

NUMERAL = re.compile(r"-?\d*\.?\d+")

_NEARBY = 40  # statements after a question that are searched for clues
_LARGEST_PLAIN_NUMBER = 1e6
_LARGEST_SPELT = 10**12
_SHORTEST_PLAIN_WORD = 3  # a shorter one is not odd, but a script reads better without it
_UNSAFE_KEYS = str.maketrans("\0\x03\x13\r", "   \n")  # Ctrl-C and Ctrl-S act on the machine itself
_TYPABLE = re.compile(r'(?! )[^\0-\x1f\x7f",:]{0,40}(?<! )')
_RANGE = re.compile(r"(\d+) ?(?:TO|-|AND|THROUGH) ?(\d+)")
_NEGATIVE, _FRACTION = re.compile(r"(?<![\w-])-\d"), re.compile(r"(?<![A-Z.])\.\d")


class Clues:
    """What is known about a question. An answer has an item for each variable that the question sets."""

    def __init__(self, question: Question, program: Program) -> None:
        self.is_a_line, self.is_polling = question.wait is Wait.INPUT, question.wait is None
        site = program.get(question.address)
        nearby = program.ahead(site, _NEARBY) if site else []
        targets = [use.variable for use in site.uses() if use.role == "set"] if site and question.wait else []
        self.is_text = [is_string(target) for target in targets] or [True]  # for each item
        self.prompt = " ".join(site.literals()) if site else ""
        self.constants = [node.value for each in nearby for node in each.nodes() if isinstance(node, Number)]
        self.constants += [n + 1 for each in nearby if "ON " in each.verb for n in range(len(each.exits))]
        self.choices = _choices(nearby[1:], {target.key for target in targets})
        unprinted = (each for each in program.values() if each.verb not in ("PRINT", "INPUT"))
        words = dict.fromkeys(text for each in unprinted for text in each.literals())
        self.words = [text for text in words if _TYPABLE.fullmatch(text)]
        literals = " ".join(text for each in program.values() for text in each.literals())
        self.numerals = list(dict.fromkeys(NUMERAL.findall(literals)))
        self.useful: list[Answer] = []  # answers that have led somewhere

    def items(self, answer: Answer) -> list[str]:
        return answer.keys.removesuffix("\n").split(",") if self.is_a_line else [answer.keys]

    def answer(self, items: list[str], screen: str) -> Answer:
        """Make an answer that can be typed out of some items, and judge it by the text on the screen."""
        if not self.is_a_line:
            keys = items[0].translate(_UNSAFE_KEYS)
            return Answer(keys, ODD if keys and self.choices and keys not in self.choices else 0)
        typed = [
            (item if (_TYPABLE if is_text else NUMERAL).fullmatch(item) else "1", is_text)
            for item, is_text in zip(items, self.is_text, strict=False)
        ]
        oddness = max(self._oddness(item, is_text, screen + self.prompt) for item, is_text in typed)
        return Answer(",".join(item for item, _ in typed) + "\n", oddness)

    def _oddness(self, item: str, is_text: bool, shown: str) -> int:
        if item in self.choices:
            return 0
        if is_text and (self.choices or not NUMERAL.fullmatch(item)):
            oddness = ABSURD if not item else ODD if self.choices or not item.isalnum() else 0
        else:
            oddness = _oddness_of_number(float(item), shown)
        return oddness or int(is_text and len(item) < _SHORTEST_PLAIN_WORD)


def spelt(number: float) -> str:
    """Write a number as a person would type it, with no exponent."""
    return f"{number + 0.0 if abs(number) < _LARGEST_SPELT else _LARGEST_SPELT:f}".rstrip("0").rstrip(".")


def _oddness_of_number(number: float, shown: str) -> int:
    """Judge a number. A person gives a positive whole one, unless the screen shows other sorts."""
    offered = [float(each) for each in NUMERAL.findall(shown)]
    if abs(number) > _LARGEST_PLAIN_NUMBER or (number < 0 and not _NEGATIVE.search(shown)):
        return ABSURD
    if not number.is_integer() and number not in offered:
        return ODD if _FRACTION.search(shown) and round(number, 2) == number else ABSURD
    row = shown.rstrip().rpartition("\n")[2]
    menu = [float(each) for each in (_RANGE.findall(row) or [NUMERAL.findall(row)])[-1]]
    is_off_the_menu = len(menu) > 1 and abs(menu[0]) <= 1 and not menu[0] <= number <= max(menu)
    return ODD if is_off_the_menu or (number <= 0 and number not in offered) else 0


def _choices(following: list[Site], keys: set[int]) -> list[str]:
    """List the strings that the variables with these keys are compared with, before they are read again."""
    choices: list[str] = []
    for site in following:
        asks = site.verb in ("INPUT", "START GET")
        if choices and asks and keys & {use.variable.key for use in site.uses()}:
            break
        for parts in (list(nodes([node])) for node in site.nodes() if isinstance(node, Comparison)):
            if any(isinstance(node, Variable) and node.key in keys for node in parts):
                choices += [site.text(node) for node in parts if isinstance(node, Text)]
    pair = next((pair for pair in (["YES", "NO"], ["Y", "N"]) if set(pair) & set(choices)), [])
    return list(dict.fromkeys(choices + pair))
