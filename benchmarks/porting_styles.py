"""Rewrites what a listing printed as a port in another style might print it, with no change in behaviour."""

import re
from collections.abc import Callable
from random import Random

from emu.porting.compare.messages import Message, messages_of
from emu.porting.compare.templates import parts
from emu.porting.runner import ListingRun

Style = Callable[[Message, str], str]  # is given a message and its text

_WORD = re.compile(r"[A-Z']{2,}")
_SHARE_REPLACED, _SHARE_DROPPED, _SHARE_WITH_MORE = 0.25, 0.1, 0.15


def restyled(run: ListingRun, style: Style) -> str:
    text, position = "", 0
    for message in messages_of(run):
        text += run.text[position : message.start] + style(message, run.text[message.start : message.end])
        position = message.end + (message.is_echo and style is not translated)  # the echo's Return goes too
    return text + run.text[position:]


def translated(message: Message, text: str) -> str:
    """Put every word into another language, and echo the answers."""
    return _filled(message, text, _foreign)


def paraphrased(message: Message, text: str) -> str:
    """Change or drop some words, add hints and rows, and leave out the echo."""
    random = Random(message.template)

    def reworded(word: str) -> str:
        luck = Random(word + message.template).random()
        is_first = message.template.startswith(word)
        if luck < _SHARE_DROPPED and not is_first:
            return ""
        return _foreign(word) if luck > 1 - _SHARE_REPLACED else word.lower()

    words, has_more = _filled(message, text, reworded), random.random() < _SHARE_WITH_MORE
    if message.is_echo:
        return ""
    if message.is_question:
        return words.rstrip("?") + random.choice([":", "?", " (1-9)?", "? [y/n]", " >"])
    return words + f"\n{_foreign(message.template)} it is.\n" * (has_more and len(words.split()) > 3)


def tidied(message: Message, text: str) -> str:
    """Mend the grammar, spell numbers as Python does, and leave out the credits and the echo."""
    if message.is_echo or "CREATIVE" in message.template:
        return ""
    words = re.sub(r"(?<![\w.])\.(?=\d)", "0.", _filled(message, text, str.capitalize))
    words = re.sub(r"\bAre( +1 )", r"is\1", re.sub(r"(\b1 +[A-Z][a-z]+)s\b", r"\1", words))
    return re.sub(r"!+", ".", words)


def _filled(message: Message, text: str, reworded: Callable[[str], str]) -> str:
    if not _WORD.search(message.template) or message.is_drawn or message.is_echo:
        return text
    pieces = (
        f" {message.values[part].text} "
        if isinstance(part, int)
        else _WORD.sub(lambda word: reworded(word[0]), part)
        for part in parts(message.template)
    )
    return "".join(pieces)


def _foreign(word: str) -> str:
    random = Random(word)
    return "".join(random.choice("bdgklmprst") + random.choice("aeiou") for _ in range(random.randint(2, 4)))


STYLES: tuple[Style, ...] = (translated, paraphrased, tidied)
