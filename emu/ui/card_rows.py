"""Sets a card as rows of text for a terminal."""

from math import ceil

from emu.session.cards import Card, Chart, Choice, Text, Tone
from emu.ui import card_layout
from emu.ui.tty import styled

_STYLES = {
    Tone.PLAIN: "normal",
    Tone.FAINT: "dim",
    Tone.STRONG: "bold_yellow",
    Tone.GOOD: "bold_green",
    Tone.BAD: "bold_red",
}
_RISING, _HANGING = " ▁▂▃▄▅▆▇█", " ▀█"
_KEY_COLUMNS = 3


def card_rows(card: Card, columns: int, lines: int) -> list[str]:
    fitted = card_layout.fit(card, columns, lines - 3)  # the title, a blank row and the footer
    rows = _head(card, fitted.body, columns, fitted.chart_rows)
    if card.entry is not None:
        rows.append(styled(card_layout.entry_row(card.entry, columns).ljust(columns), "underline"))
    rows.append("")
    rows += [_choice_row(card.choices[number], number == card.selected, columns) for number in fitted.shown]
    footer = [
        card_layout.page_note(card, fitted.shown) or "Arrows and Return choose.",
        "Esc closes." * card.closable,
    ]
    return [*rows, styled(" ".join(footer)[:columns], "dim")]


def aside_rows(card: Card, columns: int) -> list[str]:
    """Leave out the choices, which are buttons for a mouse."""
    return _head(card, card_layout.wrapped(card, columns), columns)


def _head(card: Card, body: list[Text | Chart], columns: int, chart_rows: int = 0) -> list[str]:
    rows = [styled(card_layout.shortened(card.title, columns), _STYLES[card.tone])]
    for part in body:
        rows += (
            _chart(part, columns, chart_rows)
            if isinstance(part, Chart)
            else [styled(part.words, _STYLES[part.tone])]
        )
    return rows


def _choice_row(choice: Choice, selected: bool, columns: int) -> str:
    label, detail = card_layout.label_and_detail(choice, columns - _KEY_COLUMNS)
    key, label = choice.key.ljust(_KEY_COLUMNS), label.ljust(columns - _KEY_COLUMNS - len(detail))
    return (
        styled(key + label + detail, "reverse")
        if selected
        else styled(key, "yellow") + label + styled(detail, "dim")
    )


def _chart(chart: Chart, columns: int, lines: int) -> list[str]:
    """Draw bars that rise from a line between two rows, or hang from it."""
    low, high = card_layout.chart_span(chart)
    above = min(max(round(lines * high / (high - low)), high > 0), lines - (low < 0))
    per_row = max(high / max(above, 1), -low / max(lines - above, 1))
    labels = {0: f"{high:+}" if high else "0", lines - 1: f"{low:+}" if low else "0"}
    gutter = max(map(len, labels.values())) + 1
    count, room = len(chart.values), max(columns - gutter, 1)
    width = room if count > room else room // count * count
    values = [chart.values[((column + 1) * count - 1) // width] / per_row for column in range(width)]
    rows = []
    for row in range(lines):
        if row < above:
            bars = styled("".join(_block(_RISING, value - (above - 1 - row)) for value in values), "green")
        else:
            bars = styled("".join(_block(_HANGING, -value - (row - above)) for value in values), "red")
        rows.append(styled(f"{labels.get(row, '')} ".rjust(gutter), "dim") + bars)
    return rows


def _block(blocks: str, share: float) -> str:
    return blocks[ceil(min(max(share, 0), 1) * (len(blocks) - 1))]
