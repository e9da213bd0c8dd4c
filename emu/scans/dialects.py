"""Recognises words from other BASICs, which a listing meant for another machine brings with it."""

import re

from emu.applesoft.lexer import QUOTED, masked

_INSTEAD = {
    "ELSE": "put that branch on a line of its own",
    "CLS": "use HOME",
    "RANDOMIZE": "leave it out, or use X = RND(-N)",
    "WHILE": "use IF and GOTO",
    "WEND": "use GOTO",
    "LOCATE": "use VTAB and HTAB",
    "MOD": "use A - B * INT(A / B)",
    "INKEY$": "use GET, or PEEK(-16384)",
    "USING": "round with INT, and pad with SPC",
    "LPRINT": "use PRINT",
    "INSTR": "search with MID$ in a loop",
    "STRING$": "build the string in a loop",
    "SWAP": "use a third variable",
}
_FOREIGN = re.compile(rf"(?<![A-Z])({'|'.join(map(re.escape, _INSTEAD))})(?![A-Z$%]| *=)")


def foreign_word(text: str) -> tuple[str, str] | None:
    """Return the cause and the fix, if a statement's text holds a word from another BASIC."""
    word = _FOREIGN.search(masked(text, QUOTED).upper())
    return (f"Applesoft has no {word[0]}", _INSTEAD[word[0]]) if word else None
