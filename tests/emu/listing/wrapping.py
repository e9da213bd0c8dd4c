"""The ways in which programs get wrapped, for the loader to undo."""

import textwrap

from emu.applesoft.tokens import WORDS


def as_listed(lines, indent=5):
    """What LIST prints at 40 columns, with so much of its indent as has survived."""
    text = ""
    for number, body in lines:
        column = 0
        for piece in [f"{number} ", *(f" {WORDS[byte]} " if byte in WORDS else chr(byte) for byte in body)]:
            text += piece
            column += len(piece)
            if column >= 33:
                text, column = text + "\n" + " " * indent, 5
        text += "\n"
    return text


def word_wrapped(text, width, indent=0):
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )
    return "".join(wrapper.fill(line) + "\n" for line in text.splitlines())


def cut(text, width):
    lines = text.splitlines()
    return "".join(
        line[start : start + width] + "\n" for line in lines for start in range(0, len(line), width)
    )


def trimmed(text):
    return "".join(row.rstrip() + "\n" for row in text.splitlines())
