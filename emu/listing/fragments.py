"""Answers questions about a piece of a line, which is too little to give to the parser."""

import re
from functools import lru_cache
from typing import NamedTuple

from emu.applesoft import lexer
from emu.applesoft.tokens import KEYWORDS, TOKENS, WORDS, Zone
from emu.listing.escapes import ESCAPE
from emu.listing.lookalikes import TWINS, letters_for

_LONGEST_KEYWORD = max(map(len, KEYWORDS))
_FIRST_FUNCTION = KEYWORDS.index("SGN")
_STATEMENTS = [*KEYWORDS[: KEYWORDS.index("TAB(")], "?"]
_JOINERS = KEYWORDS[KEYWORDS.index("TAB(") : _FIRST_FUNCTION]
_ALWAYS_ALONE = """END GR TEXT HGR2 HGR HOME SHLOAD TRACE NOTRACE NORMAL INVERSE FLASH POP RESUME RESTORE
    RETURN STOP CONT CLEAR NEW""".split()  # noqa: SIM905
_COMPLETE_ALONE = [*_ALWAYS_ALONE, "NEXT", "RUN", "&", "LOAD", "SAVE", "PRINT", "LIST"]


def _any_of(words: list[str]) -> str:
    return "(?:" + "|".join(map(re.escape, words)) + ")"


_STATEMENT_WORD = re.compile(_any_of(_STATEMENTS))
_ASSIGNMENT = re.compile(r"[A-Z][A-Z0-9]*[$%]?(?:=|\(.*\)=|\([^:]*$)")
_NO_START = re.compile(r"[^A-Z:?&]|(?:THEN|TO|STEP|AND|OR|AT)\b(?! *=)")
_DANGLING = {*KEYWORDS, "("} - set(_COMPLETE_ALONE)
_ANY_KEYWORD = re.compile(_any_of(sorted(TOKENS, key=len, reverse=True)))
_SIGNS_OF_CODE = re.compile(r'["=$]|\w\(|[:;,]\S|: *' + _any_of(_STATEMENTS) + r"\b")
_MISREAD_START = re.compile(r"( *\d[\dOIl]* +)([A-Z01l]{1,7})")
_AS_LETTERS = {ord(each): letters_for(each.translate(TWINS))[0] for each in "01l"}


class Ending(NamedTuple):
    """Describes how the text of a line stands at the end of a row."""

    zone: Zone
    unfinished: bool = False  # it ends in an operator or the like, or inside brackets
    after_value: bool = False  # it ends in a name, a number, a string or a closing bracket
    before_statement: bool = False  # it ends in a colon or THEN

    @property
    def expects_more(self) -> bool:
        return self.before_statement or self.zone is Zone.STRING


@lru_cache(maxsize=64)
def ending(text: str) -> Ending:
    body, _ = lexer.lex(text)
    zone = lexer.zones_before(body)[-1]
    if zone in lexer.QUOTED:
        return Ending(Zone.STRING)
    if zone is not Zone.CODE:
        return Ending(zone, unfinished=zone is Zone.DATA and text.upper().rstrip().endswith((",", "DATA")))
    symbols = [WORDS.get(byte, chr(byte)) for byte in lexer.code_of(body).rpartition(b":")[2]]
    if not symbols:
        return Ending(Zone.CODE, before_statement=True)
    last = symbols[-1]
    unfinished = (
        (last in _DANGLING and symbols[0] != "&")
        or sum(symbol.endswith("(") for symbol in symbols) > symbols.count(")")
        or (last == "," and "PRINT" not in symbols)
        or (symbols[0] == "IF" and "THEN" not in symbols and "GOTO" not in symbols)
        or (symbols[0] == "FOR" and "TO" not in symbols)
    )
    return Ending(Zone.CODE, unfinished, last not in TOKENS and last not in "(,;", last == "THEN")


def code_only(text: str) -> str:
    """Mask a line's strings, remarks, DATA and escapes, so that its code keeps its columns."""
    return lexer.masked(ESCAPE.sub(lambda found: " " * len(found[0]), text))


def tabs_as_spaces(text: str) -> str:
    """Turn tabs outside quotes into spaces, since there they are an editor's layout and not Ctrl-I."""
    if (spaced := re.sub("[\t\f\v]", " ", text)) == text:
        return text
    for start, end in lexer.strings(spaced):
        spaced = spaced[:start] + text[start:end] + spaced[end:]
    return spaced


@lru_cache(maxsize=64)
def starts_statement(text: str) -> bool:
    squeezed = text.upper().replace(" ", "").lstrip(":")
    if word := _STATEMENT_WORD.match(squeezed):
        return word[0] not in _ALWAYS_ALONE or squeezed[word.end() :][:1] in ("", ":")
    return bool(_ASSIGNMENT.match(squeezed)) and not cannot_start_statement(text.lstrip(": "))


@lru_cache(maxsize=64)
def as_meant(row: str) -> str:
    """Undo a scanner's slips at the start of a row, as in `17O PRINT`, `50 1NPUT` and `60 P0KE`.

    This is only for telling where lines start. The line is loaded as it stands, for the checker to report.
    """
    if not (found := _MISREAD_START.match(row)):
        return row
    number, rest = found[1].translate(TWINS), row[found.end(1) :]
    word = found[2].translate(_AS_LETTERS) + row[found.end(2) :]
    if starts_with_command(word) and starts_statement(word):
        return number + word
    return number + rest if starts_statement(rest) else row


def cannot_start_statement(text: str) -> bool:
    """Say whether text starts as even a damaged line would not, as with a bracket or THEN."""
    return bool(_NO_START.match(text.upper()))


def starts_with_command(text: str) -> bool:
    """Say whether text starts with a keyword that can only follow a colon or THEN."""
    word = _STATEMENT_WORD.match(text.upper().lstrip())
    return word is not None and word[0] not in ("GOTO", "GOSUB")


def splits_word(left: str, right: str) -> bool:
    """Say whether a keyword or a number runs across the seam between two rows of code."""
    left, right = left[-_LONGEST_KEYWORD:].upper(), right[:_LONGEST_KEYWORD].upper()
    if left[-1:].isdigit() and right[:1].isdigit():
        return True
    return any(word.start() < len(left) < word.end() for word in _ANY_KEYWORD.finditer(left + right))


@lru_cache(maxsize=64)
def is_prose(text: str) -> bool:
    """Say whether text reads as words for people, or as a rule drawn across the page."""
    if re.fullmatch(r"(.)\1{3,}", text.replace(" ", "")) or text.lstrip()[:1] in ("{", "["):
        return True
    if re.search(r"[A-Z][a-z]+ [a-z]{2}|[a-z]{2} [a-z]+ [a-z]+ [a-z]+[ .]|://", text.partition('"')[0]):
        return not starts_statement(text) or not _SIGNS_OF_CODE.search(text.upper())
    return bool(re.search("[A-Za-z]{3}", text)) and not (
        _SIGNS_OF_CODE.search(text.upper())
        or any(word in TOKENS and word not in _JOINERS for word in text.upper().split()[:1])
    )
