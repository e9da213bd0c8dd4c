"""Thinks of answers to a question. The tables at the end name every way of doing so."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import ceil, floor, prod
from random import Random
from string import ascii_uppercase, digits
from typing import TypeVar

from emu.applesoft.names import ELEMENT_SIZES, Kind, kind_of
from emu.applesoft.readout import Value, array_headers, value_at, variable_slots
from emu.porting.explore.clues import NUMERAL, Clues, spelt
from emu.porting.explore.passes import Chooser, Table
from emu.porting.explore.turns import Turn
from emu.porting.formulas import FAILURES

_T = TypeVar("_T")

_TURNS_RECALLED = 40  # of a game, in which its earlier answers are looked for
_LARGEST_BOARD = 200  # elements of an array that are looked at
_BOARDS = (range(3 + 1), range(5 + 1), range(8), range(1, 8 + 1), range(10 + 1))
_SMALL_LIMITS, _LARGE_LIMITS = (2, 4, 9), (30, 100, 1000, 5000)
_ODD_NUMBERS = (-1, -5, -100, 0.5, 1.5, 2.5, 0.1, 0.01, 99999, 1e7)
_STOCK_WORDS = ("YES", "NO", "Y", "N", "ANN", "BOB", "EVE")
_STOCK_CONSTANT = 10  # where the listing has none near the question
_STEPS = (0, 1, 1, 2)  # by which a number is varied, if not by a part of itself
_LONGEST_JUMBLE = 5
_KEYS, _KEY_CODES = ascii_uppercase + digits + " \n", range(8, 256)
_CHANCE_OF_A_NEW_ITEM, _CHANCE_OF_NEW_DIGITS = 0.2, 0.3  # when an answer is varied


@dataclass
class Guess:
    """What an answer is made from. The machine's memory is as the turn left it."""

    clues: Clues
    turn: Turn
    memory: bytearray
    random: Random
    chooser: Chooser

    def items(self) -> list[str]:
        return self.chooser.draw(ANSWERS, self) or self.fresh_items()

    def fresh_items(self) -> list[str]:
        if self.clues.is_a_line:
            return [self.text() if is_text else spelt(self.number()) for is_text in self.clues.is_text]
        return [self.chooser.draw(KEYS, self) or " " if self.clues.is_text[0] else self.random.choice(digits)]

    def text(self) -> str:
        return self.chooser.draw(TEXTS, self) or ""

    def number(self) -> float:
        return self.chooser.draw(NUMBERS, self) or 0

    def any_of(self, options: Sequence[_T]) -> _T | None:
        return self.random.choice(options) if options else None

    def early(self, options: Sequence[_T]) -> _T | None:
        """Choose one, favouring those at the start."""
        chance = self.random.random()
        return options[int(chance * chance * len(options))] if options else None

    def constant(self) -> float:
        return self.early(self.clues.constants or [_STOCK_CONSTANT]) or 0

    def sign(self) -> int:
        return self.random.choice((1, -1))

    def on_screen(self, pattern: str) -> str | None:
        """Choose some text that matches, most likely the last that was printed."""
        return self.early(re.findall(pattern, f"{self.turn.text} {self.clues.prompt}")[::-1])

    def real(self) -> float:
        return float(self.variable(Kind.REAL) or 0)

    def variable(self, kind: Kind) -> Value | None:
        """Return the value of some variable, or element of an array."""
        addresses = [address for key, address in variable_slots(self.memory) if kind_of(key) is kind]
        for key, extents, elements in array_headers(self.memory):
            if kind_of(key) is kind and extents:
                addresses.append(elements + ELEMENT_SIZES[kind] * (self.early(range(extents[0])) or 0))
        with suppress(*FAILURES):
            return value_at(self.memory, self.random.choice(addresses), kind)
        return None


def near(value: float, random: Random) -> float:
    """Round a number up or down, or now and then leave it as it is."""
    return random.choice((floor(value), ceil(value), floor(value), ceil(value), value))


def _earlier_answer(guess: Guess) -> list[str] | None:
    """Take an answer that the question accepted in this game, or one that led somewhere in any game."""
    recent = islice(guess.turn.history(), _TURNS_RECALLED)
    given = [turn.answer for turn in recent if turn.answers_to(guess.turn.question)]
    answer = guess.any_of(guess.random.choice((given, guess.clues.useful)) or guess.clues.useful)
    return guess.clues.items(answer) if answer else None


def _varied_answer(guess: Guess) -> list[str] | None:
    if not guess.clues.is_a_line or not (earlier := _earlier_answer(guess)):
        return None
    return [_varied(old, new, guess.random) for old, new in zip(earlier, guess.fresh_items(), strict=False)]


def _varied(old: str, new: str, random: Random) -> str:
    if not NUMERAL.fullmatch(old) or random.random() < _CHANCE_OF_A_NEW_ITEM:
        return random.choice((old, new))
    if random.random() < _CHANCE_OF_NEW_DIGITS:
        return re.sub(r"\d", lambda digit: random.choice((digit[0], random.choice(digits))), old)
    step = random.choice((*_STEPS, floor(float(old) * random.random() / 2)))
    return spelt(float(old) + random.choice((step, -step)))


def _subscripts(guess: Guess) -> list[str] | None:
    """Name an element of an array, such as a hidden ship. A rare value is as likely as a common one."""
    count, size = len(guess.clues.is_text), ELEMENT_SIZES[Kind.REAL]
    if any(guess.clues.is_text) or not guess.clues.is_a_line:
        return None
    arrays = [each for each in array_headers(guess.memory) if len(each.extents) == count]
    if not (array := guess.any_of([it for it in arrays if all(it.extents) and kind_of(it.key) is Kind.REAL])):
        return None
    _, extents, first = array
    addresses = range(first, first + size * min(prod(extents), _LARGEST_BOARD), size)
    values = [bytes(guess.memory[at : at + size]) for at in addresses]
    wanted = guess.random.choice(list(dict.fromkeys(values)))
    index = guess.random.choice([index for index, value in enumerate(values) if value == wanted])
    return [str(index // prod(extents[:place]) % extents[place]) for place in range(count)]


def _square(guess: Guess) -> list[str] | None:
    """Name a square on a board of a common size."""
    is_text, board = guess.clues.is_text, guess.random.choice(_BOARDS)
    return [str(guess.random.choice(board)) for _ in is_text] if is_text[1:] and not any(is_text) else None


def _jumble(guess: Guess) -> str:
    alphabet = guess.random.choice((digits, ascii_uppercase))
    return "".join(guess.random.choices(alphabet, k=guess.random.randint(0, _LONGEST_JUMBLE)))


def _key_code(guess: Guess) -> str | None:
    return guess.early([chr(int(code) & 0x7F) for code in guess.clues.constants if int(code) in _KEY_CODES])


def _step_from_last(guess: Guess) -> float:
    last = float(guess.any_of(NUMERAL.findall(guess.turn.answer.keys)) or 0)
    return last + guess.sign() * guess.random.choice((guess.constant(), 1))


def _value(numeral: Value | None) -> float | None:
    return None if numeral is None else float(numeral)


ANSWERS: Table[Guess, list[str]] = {
    "fresh-items": (45, Guess.fresh_items),
    "earlier-answer": (25, _earlier_answer),
    "varied-answer": (22, _varied_answer),
    "board-square": (35, _square),
    "array-subscripts": (8, _subscripts),
    "no-more-keys": (4, lambda guess: [""] if guess.clues.is_polling else None),
}
NUMBERS: Table[Guess, float] = {
    "small-number": (5, lambda guess: guess.random.randint(0, guess.random.choice(_SMALL_LIMITS))),
    "large-number": (2, lambda guess: guess.random.randint(1, guess.random.choice(_LARGE_LIMITS))),
    "odd-number": (1, lambda guess: guess.any_of(_ODD_NUMBERS)),
    "constant": (5, Guess.constant),
    "beside-constant": (2, lambda guess: guess.constant() + guess.sign()),
    "part-of-constant": (4, lambda guess: ceil(guess.constant() * guess.random.random())),
    "number-on-screen": (3, lambda guess: _value(guess.on_screen(NUMERAL.pattern))),
    "number-in-strings": (1, lambda guess: _value(guess.any_of(guess.clues.numerals))),
    "variable": (3, lambda guess: near(guess.real(), guess.random)),
    "part-of-variable": (1, lambda guess: floor(guess.real() * guess.random.random())),
    "step-from-last": (2, _step_from_last),
}
TEXTS: Table[Guess, str] = {
    "compared-word": (20, lambda guess: guess.any_of(guess.clues.choices)),
    "word-on-screen": (3, lambda guess: guess.on_screen(r"\w+")),
    "word-in-listing": (3, lambda guess: guess.any_of(guess.clues.words)),
    "stock-word": (2, lambda guess: guess.any_of(_STOCK_WORDS)),
    "letter": (2, lambda guess: guess.any_of(ascii_uppercase)),
    "number-as-text": (2, lambda guess: spelt(guess.number())),
    "jumble": (1, _jumble),
    "string-variable": (2, lambda guess: str(guess.variable(Kind.STRING) or "")),
}
KEYS: Table[Guess, str] = {
    "first-letter": (9, lambda guess: guess.text()[:1]),
    "key-code": (6, _key_code),
    "any-key": (4, lambda guess: guess.any_of(_KEYS)),
    "whole-line": (1, lambda guess: guess.text() + "\n"),  # the program may be building a line of its own
}
