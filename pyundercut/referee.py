"""Judges the contest format of Eduardo's article: a count of cases, then two shapes a line."""

import re
from collections.abc import Iterable, Iterator

from emu import InputError
from pyundercut.games import SHAPE_LETTERS, SHAPE_NAMES, Game, Move, beats

DRAW = "-"

# Spreadsheets put commas, semicolons and quotes round their cells, and old editors end a file with Ctrl-Z.
_WORD = re.compile(r'[^\s,;"\x1a]+')


def judge(lines: Iterable[str], game: Game) -> Iterator[str]:
    """Yield the winning shape of each case, or "-" for a draw. Raise InputError on reaching a mistake."""
    symbols = SHAPE_LETTERS[: len(game.moves)] if game.labels[0] in SHAPE_NAMES else game.labels
    spellings = {word.upper(): move for words in (symbols, game.labels) for move, word in enumerate(words)}

    def shape(word: str, number: int) -> Move:
        if word.upper() not in spellings:
            raise InputError(
                f"line {number}: {word!r:.30} is not a shape of {game.name}: {_advice(word, game)}"
            )
        return spellings[word.upper()]

    rows = _lines_of_words(lines)
    count_line, promised = _read_count(rows)
    judged = 0
    for judged, (number, words) in enumerate(rows, 1):
        if len(words) != 2:
            raise InputError(f"line {number}: a case is two shapes, not {' '.join(words)!r:.60}")
        first, second = shape(words[0], number), shape(words[1], number)
        if judged > promised:
            raise InputError(
                f"line {number}: one case too many: the count in line {count_line} is {promised}"
            )
        yield DRAW if first == second else symbols[first if beats(first, second) else second]
    if judged < promised:
        raise InputError(f"line {count_line}: the count of cases is {promised}, but the input has {judged}")


def _lines_of_words(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the words of each line that is not blank."""
    for number, line in enumerate(lines, 1):
        if words := _WORD.findall(line):
            yield number, words


def _read_count(lines: Iterator[tuple[int, list[str]]]) -> tuple[int, int]:
    number, words = next(lines, (1, []))
    line = " ".join(words)
    if not re.fullmatch(r"[0-9]{1,18}", line):
        found = f"not {line!r:.60}" if line else "but it is empty"
        raise InputError(f"line {number}: the input must start with the count of cases, {found}")
    return number, int(line)


def _advice(word: str, game: Game) -> str:
    if len(game.moves) > len(SHAPE_NAMES):
        return f"use 0 to {game.moves[-1]}"
    if word.upper() in (*SHAPE_LETTERS, *map(str.upper, SHAPE_NAMES)):
        return "for Spock and lizard, add --game rpsls"
    return f"use {', '.join(SHAPE_LETTERS[: len(game.moves)])}"
