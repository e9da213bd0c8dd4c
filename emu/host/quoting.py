"""Keeps the user's text as text in a terminal, a shell and a spreadsheet."""

import os
import re
import sys
from collections.abc import Iterable


def printable(text: str) -> str:
    """Write as an escape, such as \\x1b, each character that a terminal would obey and not show.

    Newlines and tabs stay. Use it on whatever holds a file's name or another program's words.
    """
    return "".join(each if each.isprintable() or each in "\n\t" else ascii(each)[1:-1] for each in text)


def tell(program: str, message: str) -> None:
    """Print a message for the user on stderr, as "program: message"."""
    print(f"{program}: {printable(message)}", file=sys.stderr)


def shell_command(words: Iterable[str | os.PathLike[str]]) -> str:
    """Join words into a command that can be pasted into this system's shell.

    Give a file as a Path, so that a name which starts with a minus is not taken for an option.
    """
    quote = _quote_for_windows if sys.platform == "win32" else _quote_for_posix
    return " ".join(quote(word if isinstance(word, str) else _file_argument(word)) for word in words)


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _file_argument(path: os.PathLike[str]) -> str:
    name = os.fspath(path)
    return f".{os.sep}{name}" if name.startswith("-") else name


def _quote_for_posix(word: str) -> str:
    import shlex

    if word.isprintable():
        return shlex.quote(word)
    spelt = (
        chr(byte) if 32 <= byte < 127 and byte not in b"'\\" else f"\\{byte:03o}"
        for byte in os.fsencode(word)
    )
    return f"$'{''.join(spelt)}'"


def _quote_for_windows(word: str) -> str:
    """Use double quotes, since cmd.exe knows no others. PowerShell and Git Bash take them too."""
    if re.fullmatch(r"[\w./:=+-]+", word):
        return word
    if "\n" in word:  # cmd.exe cannot pass a newline at all, so this is for PowerShell
        word = re.sub("[`$]", r"`\g<0>", word).replace("\n", "`n")
    doubled = re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", printable(word))
    return f'"{doubled}"'
