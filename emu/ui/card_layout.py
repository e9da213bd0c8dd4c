"""Fits a card into rows and columns of characters, for the window and the terminal alike."""

from textwrap import wrap
from typing import NamedTuple

from emu.session.cards import Card, Chart, Choice, Text

_SHORTEST_CHART, _TALLEST_CHART = 3, 7
_FEWEST_CHOICES = 5  # that stay in view, however long the body is


class Fitted(NamedTuple):
    body: list[Text | Chart]  # each text is one row
    chart_rows: int
    shown: range  # the numbers of the choices in view

    @property
    def body_rows(self) -> int:
        return sum(self.chart_rows if isinstance(part, Chart) else 1 for part in self.body)


def wrapped(card: Card, columns: int) -> list[Text | Chart]:
    rows: list[Text | Chart] = []
    for part in card.body:
        if isinstance(part, Text):
            rows += [Text(row, part.tone) for row in wrap(part.words, max(columns, 1)) or [""]]
        else:
            rows.append(part)
    return rows


def fit(card: Card, columns: int, rows: int) -> Fitted:
    """Share the rows between the body, the entry and the choices. Too many choices are shown page by page."""
    body, count = wrapped(card, columns), len(card.choices)
    rows -= card.entry is not None
    charts = sum(isinstance(part, Chart) for part in body)
    spare = rows - (len(body) - charts) - count
    chart_rows = min(max(spare // max(charts, 1), _SHORTEST_CHART), _TALLEST_CHART)
    while body and Fitted(body, chart_rows, range(0)).body_rows > rows - min(count, _FEWEST_CHOICES):
        body.pop()
    each = max(rows - Fitted(body, chart_rows, range(0)).body_rows, 1)
    first = (card.selected or 0) // each * each
    return Fitted(body, chart_rows, range(first, min(first + each, count)))


def label_and_detail(choice: Choice, columns: int) -> tuple[str, str]:
    """Shorten the detail, and then the label, until both fit in one row."""
    label = shortened(choice.label, columns)
    return label, shortened(choice.detail, columns - len(label) - 1)


def shortened(text: str, columns: int) -> str:
    return text if len(text) <= columns else f"{text[: columns - 3]}..." if columns > 3 else ""


def entry_row(entry: str, columns: int) -> str:
    """Return the end of what has been typed, with a cursor."""
    return f"{entry}_"[-max(columns, 1) :]


def page_note(card: Card, shown: range) -> str:
    count = len(card.choices)
    return f"{shown.start + 1}-{shown.stop} of {count}" if len(shown) < count else ""


def chart_span(chart: Chart) -> tuple[float, float]:
    """Return the bottom and the top of a chart. Zero is always in it, and they are never the same."""
    low, high = min(0, *chart.values), max(0, *chart.values)
    return (low, high) if low < high else (-1, 1)
