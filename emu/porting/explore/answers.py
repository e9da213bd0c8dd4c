"""Thinks of answers to a listing's questions, and judges how odd each would be from a person."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from math import ceil, floor, prod
from random import Random
from string import ascii_uppercase, digits
from typing import TypeVar

from emu.applesoft.names import ELEMENT_SIZES, Kind, kind_of
from emu.applesoft.readout import Value, array_headers, value_at, variable_slots
from emu.applesoft.syntax import Comparison, Number, Text, Variable, is_string
from emu.engine import Wait
from emu.porting.explore.formulas import FAILURES
from emu.porting.explore.probes import Reading
from emu.porting.explore.sites import Site, Sites
from emu.porting.explore.turns import ABSURD, ODD, Answer, Question, Turn
from emu.scans.trees import nodes

_T = TypeVar("_T")

_NEARBY = 40  # sites
_REMEMBERED = 40  # answers to one question
_LARGEST_PLAIN_NUMBER = 1e6
_LARGEST_BOARD = 200
_YES_AND_NO = ["YES", "NO", "Y", "N"]
_NAMES = ["ANN", "BOB", "EVE"]
_ODD_NUMBERS = [-1, -5, -100, 0.5, 1.5, 2.5, 0.1, 0.01, 99999, 1e7]
_KEYS = ascii_uppercase + digits + " \n"
_UNSAFE_KEYS = "\0\x03\x13"  # Ctrl-C and Ctrl-S act on the machine, and not on the program
_TYPABLE = re.compile(r'(?! )[^\0-\x1f\x7f",:]{0,40}(?<! )')
_RANGE = re.compile(r"(\d+) ?(?:TO|-|AND|THROUGH) ?(\d+)")
_NUMERAL = re.compile(r"-?\d*\.?\d+")


class Answerer:
    """Answers one question, from the constants near it, the words on the screen and the variables."""

    def __init__(self, question: Question, sites: Sites, memory: bytearray, random: Random) -> None:
        self._memory, self._random = memory, random
        self._is_a_line, self._polls = question.wait is Wait.INPUT, question.wait is None
        site = sites.get(question.address)
        nearby = sites.ahead(site, _NEARBY) if site else []
        targets = (
            [each.arguments[0] for each in site.actions if each.verb in ("REPLY", "GET")] if site else []
        )
        self._is_text = [is_string(target) for target in targets] or [True]  # for each item of an answer
        self._prompt = " ".join(site.literals()) if site else ""
        self._constants = [node.value for each in nearby for node in each.nodes() if isinstance(node, Number)]
        self._constants += [n + 1 for each in nearby if "ON " in each.verb for n in range(len(each.exits))]
        self._choices = _choices(nearby, [node.key for node in nodes(targets) if isinstance(node, Variable)])
        words = (
            text for each in sites.values() if each.verb not in ("PRINT", "INPUT") for text in each.literals()
        )
        self._words = [text for text in dict.fromkeys(words) if _TYPABLE.fullmatch(text)]
        literals = " ".join(text for each in sites.values() for text in each.literals())
        self._numerals = list(dict.fromkeys(_NUMERAL.findall(literals))) or ["1"]
        self._useful: list[Answer] = []

    def remember(self, answer: Answer) -> None:
        """Take note of an answer that got somewhere."""
        if answer.keys and answer not in self._useful:
            self._useful.append(answer)
            if len(self._useful) > _REMEMBERED:
                del self._useful[self._random.randrange(_REMEMBERED)]

    def answer(self, turn: Turn, limit: float) -> Answer:
        """Think of an answer with an oddness below the limit, with the machine as it is after the turn."""
        for _ in range(20):
            if (answer := self._any_answer(turn)).oddness < limit:
                break
        return answer

    def corrected(self, turn: Turn, answer: Answer, reading: Reading) -> Answer | None:
        """Change an answer so that a comparison which followed it may come out equal, or just beside that."""
        items = answer.keys.removesuffix("\n").split(",") if self._is_a_line else [answer.keys]
        sides = [(reading.left, reading.right), (reading.right, reading.left)]
        places = [(index, *side) for index in range(len(items)) for side in sides]
        self._random.shuffle(places)
        with suppress(*FAILURES):
            for change in (self._replaced, self._shifted):
                for index, ours, theirs in places:
                    if (item := change(items[index], ours, theirs)) is not None:
                        items[index] = item
                        return self._judged(items, turn)
        return None

    def numbers_in(self, answer: Answer) -> list[float]:
        """List an answer's items, if they are all numbers."""
        return (
            []
            if any(self._is_text) or not self._is_a_line
            else list(map(float, _NUMERAL.findall(answer.keys)))
        )

    def of_numbers(self, turn: Turn, numbers: list[float]) -> Answer:
        return self._judged([_spelt(number) for number in numbers], turn)

    def _replaced(self, item: str, ours: Value, theirs: Value) -> str | None:
        """Put the other side of a comparison in the place of the part of an item that one side was."""
        if isinstance(ours, str) or isinstance(theirs, str):
            return item.replace(str(ours), str(theirs), 1) if ours and str(ours) in item else None
        theirs += self._random.choice((0, 0, 0, 1, -1))
        if _NUMERAL.fullmatch(item) and float(item) == ours and self._is_a_line:
            return _spelt(self._near(theirs))
        if len(item) == ours > 0 and self._is_a_line and 0 < theirs < 40 and self._random.random() < 0.5:
            return (item + "".join(self._random.choices(item, k=int(theirs))))[: int(theirs)]
        if 0 < ours < 256 and 0 < theirs < 256 and chr(int(ours) & 0x7F) in item:
            return item.replace(chr(int(ours) & 0x7F), chr(int(theirs) & 0x7F), 1)
        return item.replace(_spelt(ours), _spelt(theirs), 1) if _spelt(ours) in item else None

    def _shifted(self, item: str, ours: Value, theirs: Value) -> str | None:
        """Suppose that one side of a comparison is a sum or a multiple of an item."""
        if isinstance(ours, str) or isinstance(theirs, str) or not _NUMERAL.fullmatch(item):
            return None
        theirs += self._random.choice((0, 0, 1, -1))
        is_multiple = ours and float(item) and self._random.random() < 0.5
        return _spelt(self._near(float(item) * theirs / ours if is_multiple else float(item) + theirs - ours))

    def _near(self, value: float) -> float:
        return self._random.choice((floor(value), ceil(value), floor(value), ceil(value), value))

    def _any_answer(self, turn: Turn) -> Answer:
        random = self._random
        if self._polls and random.random() < 0.05:
            return Answer("")
        given = [
            each.answer for each in islice(turn.history(), _REMEMBERED) if each.answers_to(turn.question)
        ]
        useful = random.choice((given, self._useful)) or self._useful
        if useful and random.random() < 0.25:
            return random.choice(useful)
        if not self._is_a_line:
            return self._judged([self._keys(turn)], turn)
        items = [self._text(turn) if is_text else _spelt(self._number(turn)) for is_text in self._is_text]
        if useful and random.random() < 0.3:  # something like what has worked
            like = random.choice(useful).keys[:-1].split(",")
            items = [self._varied(old, new) for old, new in zip(like, items, strict=False)]
        elif not any(self._is_text) and random.random() < 0.15:
            items = self._subscripts(len(items)) or items
        elif len(items) > 1 and not any(self._is_text) and random.random() < 0.5:  # a place on a board
            size = random.choice((3, 5, 8, 10))
            items = [str(random.randint(size == 8 and random.random() < 0.5, size)) for _ in items]
        return self._judged(items, turn)

    def _varied(self, old: str, new: str) -> str:
        random = self._random
        if not _NUMERAL.fullmatch(old) or random.random() < 0.2:
            return random.choice((old, new))
        if random.random() < 0.3:
            return "".join(
                random.choice((each, random.choice(digits))) if each in digits else each for each in old
            )
        step = random.choice((0, 1, 1, 2, floor(float(old) * random.random() / 2)))
        return _spelt(float(old) + random.choice((step, -step)))

    def _number(self, turn: Turn) -> float:
        random = self._random
        constant = self._early(self._constants) if self._constants else 10
        sources: list[tuple[int, Callable[[], float]]] = [
            (5, lambda: constant),
            (2, lambda: constant + random.choice((1, -1))),
            (5, lambda: random.randint(0, random.choice((2, 4, 9)))),
            (4, lambda: ceil(constant * random.random())),
            (2, lambda: random.randint(1, random.choice((30, 100, 1000, 5000)))),
            (3, lambda: float(self._early(_NUMERAL.findall(turn.text + self._prompt)[::-1] or ["1"]))),
            (3, lambda: self._near(float(self._variable(Kind.REAL) or 0))),
            (1, lambda: floor(float(self._variable(Kind.REAL) or 0) * random.random())),
            (1, lambda: float(random.choice(self._numerals))),
            (2, lambda: self._earlier(turn) + random.choice((1, -1)) * random.choice((constant, 1))),
            (1, lambda: random.choice(_ODD_NUMBERS)),
        ]
        weights, makers = zip(*sources, strict=True)
        return float(random.choices(makers, weights)[0]())

    def _text(self, turn: Turn) -> str:
        random = self._random
        sources: list[tuple[int, Callable[[], str]]] = [
            (20 if self._choices else 0, lambda: random.choice(self._choices)),
            (3, lambda: self._early(re.findall(r"\w+", turn.text + " " + self._prompt)[::-1] or _NAMES)),
            (3, lambda: random.choice(self._words or _NAMES)),
            (2, lambda: random.choice(_YES_AND_NO + _NAMES)),
            (2, lambda: random.choice(ascii_uppercase)),
            (2, lambda: _spelt(self._number(turn))),
            (
                1,
                lambda: "".join(
                    random.choices(random.choice((digits, ascii_uppercase)), k=random.randint(0, 5))
                ),
            ),
            (2, lambda: str(self._variable(Kind.STRING) or "")),
        ]
        weights, makers = zip(*sources, strict=True)
        return str(random.choices(makers, weights)[0]())

    def _keys(self, turn: Turn) -> str:
        random, chance = self._random, self._random.random()
        codes = [chr(int(code) & 0x7F) for code in self._constants if 8 <= code < 256]
        if not self._is_text[0]:
            return random.choice(digits)
        if chance < 0.3 and codes:
            return self._early(codes)
        if chance > 0.95:  # the program may be building a line of its own
            return self._text(turn) + "\n"
        return random.choice(_KEYS) if chance > 0.75 else self._text(turn)[:1] or " "

    def _earlier(self, turn: Turn) -> float:
        """Return a number from the last answer."""
        return float(self._random.choice(_NUMERAL.findall(turn.answer.keys) or ["0"]))

    def _subscripts(self, count: int) -> list[str]:
        """Name an element of an array, such as a hidden ship. A rare value is as likely as a common one."""
        random, size = self._random, ELEMENT_SIZES[Kind.REAL]
        arrays = [each for each in array_headers(self._memory) if len(each.extents) == count]
        if not (arrays := [each for each in arrays if kind_of(each.key) is Kind.REAL]):
            return []
        _, extents, first = random.choice(arrays)
        addresses = range(first, first + size * min(prod(extents), _LARGEST_BOARD), size)
        values = [bytes(self._memory[at : at + size]) for at in addresses] or [b""]
        wanted = random.choice(list(dict.fromkeys(values)))
        index = random.choice([index for index, value in enumerate(values) if value == wanted])
        return [
            str(index // max(prod(extents[:place]), 1) % max(extents[place], 1)) for place in range(count)
        ]

    def _variable(self, kind: Kind) -> Value | None:
        """Return the value of some variable or element of an array."""
        memory, random = self._memory, self._random
        addresses = [address for key, address in variable_slots(memory) if kind_of(key) is kind]
        for key, extents, elements in array_headers(memory):
            if kind_of(key) is kind and extents and extents[0]:
                addresses.append(elements + ELEMENT_SIZES[kind] * self._early(range(extents[0])))
        with suppress(*FAILURES):
            return value_at(memory, random.choice(addresses), kind)
        return None

    def _early(self, options: Sequence[_T]) -> _T:
        """Choose one, favouring those at the start."""
        chance = self._random.random()
        return options[int(chance * chance * len(options))]

    def _judged(self, items: list[str], turn: Turn) -> Answer:
        if not self._is_a_line:
            keys = "".join(" " if key in _UNSAFE_KEYS else key for key in items[0].replace("\r", "\n")) or " "
            return Answer(keys, ODD * (bool(self._choices) and keys not in self._choices))
        kinds = list(zip(items, self._is_text, strict=False))
        items = [
            item if (_TYPABLE if is_text else _NUMERAL).fullmatch(item) else "1" for item, is_text in kinds
        ]
        shown = turn.text + self._prompt
        oddness = (
            self._oddness(item, is_text, shown) for item, is_text in zip(items, self._is_text, strict=False)
        )
        return Answer(",".join(items) + "\n", max(oddness))

    def _oddness(self, item: str, is_text: bool, shown: str) -> int:
        """A person gives what is offered, or a whole number unless the screen shows other sorts."""
        if item in self._choices:
            return 0
        if is_text and (self._choices or not _NUMERAL.fullmatch(item)):
            return ABSURD if not item else ODD if self._choices or not item.isalnum() else int(len(item) < 3)
        number, offered = float(item), [float(each) for each in _NUMERAL.findall(shown)]
        if abs(number) > _LARGEST_PLAIN_NUMBER or (number < 0 and not re.search(r"(?<![\w-])-\d", shown)):
            return ABSURD
        if not number.is_integer() and number not in offered:
            return ODD if re.search(r"(?<![A-Z.])\.\d", shown) and round(number, 2) == number else ABSURD
        row = shown.rstrip().rpartition("\n")[2]
        menu = [float(each) for each in (_RANGE.findall(row) or [_NUMERAL.findall(row)])[-1]]
        is_off_the_menu = len(menu) > 1 and abs(menu[0]) <= 1 and not menu[0] <= number <= max(menu)
        return (
            ODD if is_off_the_menu or (number <= 0 and number not in offered) else is_text and len(item) < 3
        )


def _choices(nearby: list[Site], keys: list[int]) -> list[str]:
    """List the strings that the variables with these keys are compared with, before they are read again."""
    choices: list[str] = []
    for site in nearby[1:]:
        named = [node.key for node in site.nodes() if isinstance(node, Variable)]
        if choices and site.verb in ("INPUT", "START GET") and set(named) & set(keys):
            break
        for comparison in (node for node in site.nodes() if isinstance(node, Comparison)):
            parts = list(nodes([comparison]))
            if any(isinstance(node, Variable) and node.key in keys for node in parts):
                choices += [site.text(node) for node in parts if isinstance(node, Text)]
    if {"YES", "NO"} & set(choices):
        choices += ["YES", "NO"]
    elif {"Y", "N"} & set(choices):
        choices += ["Y", "N"]
    return list(dict.fromkeys(choices))


def _spelt(number: float) -> str:
    return f"{number + 0.0:.6f}".rstrip("0").removesuffix(".") if abs(number) < 1e12 else "1000000000000"
