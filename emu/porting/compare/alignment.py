"""Pairs each of a listing's messages with the part of a port's output that stands for it.

Most messages simply match, in their own words or in wording that is already known. Where one does not, the
words of the two sides are lined up as in a diff, as far as the next question.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.messages import Message
from emu.porting.compare.templates import NUMBER, Found, escaped, filled, match, skip_space, template_for

Known = Callable[[int, str], Sequence[str]]  # gives the port's templates for a line's template

_Tokens = Sequence[tuple[str, int]]  # each one's text and sort

_TOKEN = re.compile(rf"{NUMBER.pattern}|[^\W\d_]+|\n\s*|\S", re.I)
_ASKING_MARKS = ("?", ":", ">")
_END_OF_A_PROMPT = re.compile(r"[?:>]+[^\w\s]*")
_HINT = re.compile(r"\s*[(\[][^)\]]*.[ ?:>]*")
_FEWEST_TOKENS, _MOST_TOKENS = 20, 400  # of the listing's that are lined up at a time
_WORDINESS, _SPARE_TOKENS = 1.5, (60, 600)  # the port's that are searched for each of those, and so many more

_WORD, _NUMBER, _MARK, _ROW, _ASKING = range(5)
# The scores for two tokens of a sort that are the same, for two that are not, and for one with no partner.
_SAME, _OTHER, _ALONE = (30, 30, 10, 15, 30), (-4, -3, -3, 15, 20), (-5, -5, -2, -2, -3)
_IN_A_RUN = 3  # more for each neighbour that is the same too
_LININGS_KEPT = 256  # since every trial is gone through more than once


class Pair(NamedTuple):
    """A message and the port's words for it. Either may be missing."""

    message: Message | None
    place: int  # the index of the message, or of the one that comes next
    start: int  # in the port's text
    end: int
    template: str
    found: Found


class _Token(NamedTuple):
    text: str
    sort: int
    start: int
    end: int


class Alignment:
    """Yields the pairs of one trial, in order."""

    def __init__(
        self, messages: Sequence[Message], listing: str, port: str, known: Known, is_open: bool
    ) -> None:
        """Set `is_open` to ignore what the port prints after the last message."""
        self._messages, self._listing, self._port = messages, listing, port
        self._known, self._is_open = known, is_open

    def __iter__(self) -> Iterator[Pair]:
        held: list[Pair] = []  # the last match may yet prove to be only the start of the port's words
        index = position = 0
        while index < len(self._messages) or not (self._is_open or self._is_at_the_end(position)):
            if pair := self._match(index, position):
                if pair.template:
                    yield from held
                    held = []
                held.append(pair)
            else:
                if held and not held[0].message:
                    yield held.pop(0)
                if not Heuristic.HOLD_LAST_MATCH(held):
                    yield from held
                    held = []
                first, start = (held[0].place, held[0].start) if held else (index, position)
                *pairs, pair = self._line_up(first, start, index)
                held = []
                yield from (*pairs, pair)
            index, position = pair.place + bool(pair.message), pair.end
        yield from held

    def _is_at_the_end(self, position: int) -> bool:
        return skip_space(self._port, position) == len(self._port)

    def _match(self, index: int, position: int) -> Pair | None:
        message = self._messages[index] if index < len(self._messages) else None
        start = skip_space(self._port, position)
        templates = [message.template, *self._known(*message.key)] if message else []
        matches = [
            Pair(message, index, start, matched[0], template, matched[1])
            for template in templates
            if message
            and template
            and (matched := match(template, message.values, message.runs_on, self._port, start))
        ]
        for extra in () if matches else self._known(message.line if message else 0, ""):
            if matched := match(extra, (), False, self._port, start):
                matches.append(Pair(None, index, start, matched[0], extra, {}))
        if matches:
            return max(matches, key=lambda pair: pair.end)
        is_left_out = "" in templates or start == len(self._port)
        return Pair(message, index, position, position, "", {}) if is_left_out else None

    def _line_up(self, first: int, start: int, failed: int) -> list[Pair]:
        """Pair messages word by word, from `first` to at least the one that `failed` to match."""
        ours, owners, stop = self._window(first, failed)
        for spare in _SPARE_TOKENS:
            most = int(len(ours) * _WORDINESS) + spare
            theirs = list(islice(self._port_tokens(start, self._messages[first:stop]), most))
            bonus = _IN_A_RUN * Heuristic.WORDS_IN_A_RUN()
            partners = _partners(tuple(it[:2] for it in ours), tuple(it[:2] for it in theirs), bonus)
            same = sum(ours[one].text == theirs[other].text for one, other in partners)
            if not Heuristic.LOOK_FURTHER(2 * same < len(ours) and len(theirs) == most):
                break
        spans: dict[int, list[int]] = {}
        for one, other in partners:
            span, token = spans.get(owners[one]), theirs[other]
            is_astray = span and token.text != ours[one].text and "\n" in self._port[span[1] : token.start]
            if token.sort != _ROW and not Heuristic.STAY_ON_ROW(is_astray):
                spans.setdefault(owners[one], [token.start, 0])[1] = token.end
        pairs = self._pairs(range(first, stop), spans, start)
        for count, pair in enumerate(pairs):
            if pair.place > failed and count and pairs[count - 1].message:
                is_familiar = pair.template and self._match(pair.place, pair.start) == pair
                is_last = pair.place == stop - 1 < len(self._messages) - 1
                if Heuristic.STOP_AT_FAMILIAR(is_familiar) or Heuristic.STOP_BEFORE_LAST(is_last):
                    return pairs[:count]
        return pairs

    def _port_tokens(self, start: int, messages: Sequence[Message]) -> Iterator[_Token]:
        """Cut the port's text into tokens, and start a new one wherever an answer may be echoed."""
        after = start
        for echo in (self._listing[each.start : each.end] for each in messages if each.is_echo):
            if Heuristic.CUT_AT_ECHO((cut := self._port.find(f"{echo}\n", after)) >= 0):
                yield from _tokens(self._port[:cut], start)
                start, after = cut, cut + len(echo)
        yield from _tokens(self._port, start)

    def _window(self, first: int, failed: int) -> tuple[list[_Token], list[int], int]:
        """Return the tokens that are expected next, the message of each, and the message after the last."""
        tokens: list[_Token] = []
        owners: list[int] = []
        messages, has_asked = self._messages, False
        for index in range(first, len(messages)):
            message = messages[index]
            following = messages[index + 1].start if index + 1 < len(messages) else None
            template = next(filter(Heuristic.EXPECT_KNOWN, self._known(*message.key)), message.template)
            words = filled(template, message.values).rstrip()
            is_bare = message.is_question and template is message.template and not re.search(r"[?:>]", words)
            words += "?" * Heuristic.EXPECT_MARK(is_bare)
            ends_row = "\n" in self._listing[message.end : following] and not message.is_question
            tokens += _tokens(words + "\n" * ends_row, 0)
            owners += [index] * (len(tokens) - len(owners))
            if index > failed and len(tokens) >= (_FEWEST_TOKENS if has_asked else _MOST_TOKENS):
                return tokens, owners, index + 1
            has_asked |= index >= failed and message.is_question
        return tokens, owners, len(messages)

    def _pairs(self, indexes: range, spans: dict[int, list[int]], position: int) -> list[Pair]:
        """Share out the port's text between the messages' spans, and make pairs of them all."""
        text, order = self._port, list(spans)
        is_all = indexes.stop == len(self._messages) and not self._is_open
        extras: dict[int, tuple[int, int]] = {}  # by the message that they come before
        for before, after in zip([None, *order], [*order, None], strict=True):
            low = position if before is None else spans[before][1]
            high = len(text) if after is None else spans[after][0]
            if before is not None:
                low = spans[before][1] = self._end_of(self._messages[before], low, high)
            if after is not None:
                high = spans[after][0] = max(low, text.rfind("\n", low, high) + 1)
            if after is not None or is_all:
                extras[indexes.stop if after is None else after] = low, high
        pairs = []
        for index in range(indexes.start, indexes.stop + 1):
            for row in re.compile(r"\S(?:.*\S)?").finditer(text, *extras.get(index, (0, 0))):
                pairs.append(Pair(None, index, *row.span(), escaped(" ".join(row[0].split())), {}))
            position = pairs[-1].end if pairs else position
            if index in indexes:
                message, (start, end) = self._messages[index], spans.get(index, (position, position))
                start = min(skip_space(text, start), end)
                end = start + len(text[start:end].rstrip())
                template, found = template_for(message.template, message.values, text, start, end)
                pairs.append(Pair(message, index, start, end, template, found))
        return pairs

    def _end_of(self, message: Message, low: int, high: int) -> int:
        """Find where the port's words for a message end: with the row, or sooner for a question."""
        text = self._port
        end = high if (newline := text.find("\n", low, high)) < 0 else newline
        mark = _END_OF_A_PROMPT.search(text, low - 1, end) if message.is_question else None
        if mark and Heuristic.END_OF_PROMPT():
            hint = _HINT.match(text, mark.end(), end)
            return hint.end() if hint and Heuristic.HINT_AFTER_PROMPT() else mark.end()
        return end


def _tokens(text: str, start: int) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text, start):
        token = found[0].upper()
        if token[0] == "\n":
            yield _Token("\n", _ROW, *found.span())
        elif token[-1].isdecimal():
            yield _Token(f"{float(token):.8g}", _NUMBER, *found.span())
        elif token in _ASKING_MARKS:
            yield _Token(token, _ASKING, *found.span())
        else:
            yield _Token(token, _WORD if token.isalpha() else _MARK, *found.span())


@lru_cache(maxsize=_LININGS_KEPT)
def _partners(ours: _Tokens, theirs: _Tokens, bonus: int) -> list[tuple[int, int]]:
    """Find the best way to pair tokens in order. Any number of the port's may be left over at the end."""
    columns = [(text, sort, _ALONE[sort], left, right) for left, (text, sort), right in _in_context(theirs)]
    scores = [list(accumulate((_ALONE[sort] for _, sort in theirs), initial=0))]
    for before, (text, sort), after in _in_context(ours):
        above, same, other, dropped = scores[-1], _SAME[sort], _OTHER[sort], _ALONE[sort]
        row = [best := above[0] + dropped]
        for column, diagonal, up in zip(columns, above, above[1:], strict=False):
            its_text, its_sort, alone, left, right = column
            best = max(best + alone, up + dropped)
            if its_text == text:
                best = max(best, diagonal + same + bonus * ((left == before) + (right == after)))
            elif its_sort == sort:
                best = max(best, diagonal + other)
            row.append(best)
        scores.append(row)
    partners = []
    one, other = len(ours), scores[-1].index(max(scores[-1]))
    while one and other:
        if scores[one][other] == scores[one][other - 1] + _ALONE[theirs[other - 1][1]]:
            other -= 1
        elif scores[one][other] == scores[one - 1][other] + _ALONE[ours[one - 1][1]]:
            one -= 1
        else:
            one, other = one - 1, other - 1
            partners.append((one, other))
    return partners[::-1]


def _in_context(tokens: _Tokens) -> Iterator[tuple[str, tuple[str, int], str]]:
    texts = ["\n", *(text for text, _ in tokens), "\n"]
    return zip(texts, tokens, texts[2:], strict=False)
