"""Finds the numbers, names and keywords that some text may be a misreading of."""

import re
from collections.abc import Iterator
from itertools import pairwise

from emu.applesoft.tokens import KEYWORDS
from emu.listing.lookalikes import COUSINS, TWINS

WORDS = sorted((word for word in KEYWORDS if word[0].isalpha()), key=len, reverse=True)

_KEYWORD_SHAPES = {word.translate(COUSINS): word for word in WORDS}
_ANY_SHAPE = re.compile(f"(?=({'|'.join(map(re.escape, _KEYWORD_SHAPES))}))")
_NUMBER = re.compile(r"\d+\.?\d*|\.\d+")


def shape(text: str) -> str:
    """Reduce text so that O, © and @ equal 0, and I and l equal 1."""
    return text.upper().translate(TWINS)


def rough_shape(text: str) -> str:
    return text.upper().translate(COUSINS)


def as_number(text: str, roughly: bool = False) -> str | None:
    """Return the number that text with letters in it looks like, if there is one."""
    digits = rough_shape(text) if roughly else shape(text)
    return digits if digits != text and _NUMBER.fullmatch(digits) else None


def without_double(text: str) -> Iterator[str]:
    """Yield text less one of two twins that stand side by side, since scanners read `I` as `1I`.

    They are not known to do so in the middle of a number.
    """
    if re.fullmatch(r"\d+\D\d+", text):
        return
    for index, (left, right) in enumerate(pairwise(text)):
        if left != right and rough_shape(left) == rough_shape(right):
            yield text[:index] + text[index + 1 :]
            yield text[: index + 1] + text[index + 2 :]


def misread_keywords(text: str) -> Iterator[tuple[int, str]]:
    """Yield each place where something looks like a keyword without being it, and the keyword."""
    for found in _ANY_SHAPE.finditer(rough_shape(text)):
        keyword = _KEYWORD_SHAPES[found[1]]
        if not text.upper().startswith(keyword, found.start()):
            yield found.start(), keyword


def misspelt_keywords(word: str) -> list[str]:
    """List the keywords that are one wrong, lost, spare or swapped letter away."""
    word = word.upper()
    stems = (keyword.rstrip("(=:") for keyword in WORDS)
    return [stem for stem in stems if max(len(word), len(stem)) > 2 and _one_slip_apart(word, stem)]


def _one_slip_apart(first: str, second: str) -> bool:
    if first == second or abs(len(first) - len(second)) > 1:
        return False
    while first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    return first[1:] in (second, second[1:]) or first == second[1:] or first[1::-1] + first[2:] == second


def swaps(wrong: str, right: str) -> str:
    """Name the characters that differ, as in "O for 0 and l for 1"."""
    pairs = (f"{seen} for {meant}" for seen, meant in zip(wrong, right, strict=True) if seen.upper() != meant)
    return " and ".join(dict.fromkeys(pairs))
