"""Turns a web page into rows of text, with its preformatted blocks between Markdown's fences."""

import re
from html.parser import HTMLParser

_PREFORMATTED = ("pre", "textarea")
_ENDS_A_ROW = ("br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN = ("script", "style", "title")
_PAGE = re.compile(r"\A\s*<(!doctype|!--|\?xml|[a-z]+\d?[\s>/])|^<pre[\s>]", re.IGNORECASE | re.MULTILINE)
# Pages often leave a program's `<` unescaped, and a parser would take the `<B OR C>` of a test for a tag.
_ATTRIBUTE = r"""\s+[\w:-]+=("[^"<]*"|'[^'<]*'|[\w#%]+)"""
_MARKUP = rf"[/?]|!--|!doctype|(pre|textarea|script)\b|[a-z][a-z\d]*({_ATTRIBUTE})*\s*/?>"
_LESS_THAN = re.compile(f"<(?!{_MARKUP})", re.IGNORECASE)


def is_web_page(text: str) -> bool:
    """Say whether text is HTML. Markdown too may start with a tag, but then it has fences."""
    return bool(_PAGE.search(text)) and "\n```" not in text


def web_page_rows(text: str) -> list[tuple[int, str]]:
    """Return each row of text that the page shows, after the number of the file's row where it starts."""
    reader = _Reader()
    reader.feed(_LESS_THAN.sub("&lt;", text))
    reader.close()
    return [(position, "".join(pieces)) for position, pieces in reader.rows]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[str]]] = [(1, [])]
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN
        self._pass(tag)

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self._pass(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            first, *others = data.split("\n")
            self.rows[-1][1].append(first)
            self.rows += [(position, [row]) for position, row in enumerate(others, self.getpos()[0] + 1)]

    def _pass(self, tag: str) -> None:
        position, _ = self.getpos()
        if tag in _PREFORMATTED:
            self.rows += [(position, ["```"]), (position, [])]
        elif tag in _ENDS_A_ROW and self.rows[-1][1]:
            self.rows.append((position, []))
