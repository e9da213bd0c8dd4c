"""Takes the text of a listing out of a web page."""

import re
from html.parser import HTMLParser

_PREFORMATTED = ("pre", "textarea")
# Pages often leave a program's `<` unescaped, and a parser would take the `<B OR C>` of a test for a tag.
_LESS_THAN = re.compile(
    r"""<(?![!/]|pre\b|textarea\b|[a-z][a-z\d]*(\s+[\w:-]+=("[^"<]*"|'[^'<]*'|[\w#%]+))*\s*/?>)""",
    re.IGNORECASE,
)


def preformatted_blocks(text: str) -> list[str]:
    """Return the text of each `pre` and `textarea` element. A text that is no web page has none."""
    if not text.lstrip().startswith("<"):
        return []
    reader = _Reader()
    reader.feed(_LESS_THAN.sub("&lt;", text))
    reader.close()
    return ["".join(pieces) for pieces in reader.blocks]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[list[str]] = []
        self._in_block = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _PREFORMATTED:
            self.blocks.append([])
            self._in_block = True
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        self._in_block &= tag not in _PREFORMATTED

    def handle_data(self, data: str) -> None:
        if self._in_block:
            self.blocks[-1].append(data)
