"""Draws cards on a pygame surface: one over the picture, or one beside it."""

from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import Rect

from emu.session.cards import Card, Chart, Choice, Text, Tone
from emu.ui import card_layout
from emu.ui.painting import BAR, CREAM, FAINT, draw_text
from emu.video.font import CELL_HEIGHT, LETTER_WIDTH
from emu.video.palettes import Rgb

_PAPER, _EDGE, _BUTTON, _WELL = (27, 26, 25), (92, 87, 78), (58, 55, 50), (12, 12, 12)
_INKS = {
    Tone.PLAIN: (240, 238, 232),
    Tone.FAINT: FAINT,
    Tone.STRONG: (255, 204, 102),
    Tone.GOOD: (104, 224, 136),
    Tone.BAD: (255, 122, 110),
}
_DIMMED = (64, 64, 64)

# These are in dots of the font.
_ROW, _PADDING, _TITLE, _GAP, _BUTTON_HEIGHT = 11, 8, 19, 3, 18
_USUAL_COLUMNS, _MOST_COLUMNS = 44, 64
_KEY_COLUMNS = 3


class Painted(NamedTuple):
    """Where a card lies, and what a click on each part of it means."""

    area: Rect
    choices: dict[int, Rect]  # by number
    close: Rect | None = None
    next_page: tuple[Rect, int] | None = None  # with the number of its first choice

    def choice_at(self, position: tuple[int, int]) -> int | None:
        return next((number for number, area in self.choices.items() if area.collidepoint(position)), None)


def draw_card(surface: pygame.Surface, room: Rect, card: Card, scale: int) -> Painted:
    """Dim the room, and draw the card in the middle of it."""
    surface.fill(_DIMMED, room, pygame.BLEND_MULT)
    widest = max(len(f"{choice.label}  {choice.detail}") + _KEY_COLUMNS for choice in card.choices)
    wanted = min(max(_USUAL_COLUMNS, widest), _MOST_COLUMNS)
    columns = max(min(wanted, (room.width // scale - 3 * _PADDING) // LETTER_WIDTH), 1)
    gaps = len(list(groupby(card.choices, key=lambda choice: choice.group))) + 1 + bool(card.body)
    surround = 2 * _PADDING + _TITLE + gaps * _GAP + _ROW * card.closable
    fitted = card_layout.fit(card, columns, (room.height // scale - surround) // _ROW)
    rows = fitted.body_rows + (card.entry is not None) + len(fitted.shown)
    area = Rect(0, 0, (columns * LETTER_WIDTH + 2 * _PADDING) * scale, (surround + rows * _ROW) * scale)
    area.center = room.center
    pygame.draw.rect(surface, _PAPER, area, border_radius=4 * scale)
    pygame.draw.rect(surface, _EDGE, area, max(scale // 2, 1), border_radius=4 * scale)

    pen = _Pen(surface, area, scale)
    pen.title(card)
    pen.body(fitted.body, fitted.chart_rows)
    if card.body:
        pen.gap()
    if card.entry is not None:
        pen.entry(card.entry)
    choices: dict[int, Rect] = {}
    for _, group in groupby(fitted.shown, key=lambda number: card.choices[number].group):
        pen.gap(ruled=bool(choices))
        choices |= {number: pen.choice(card.choices[number], number == card.selected) for number in group}
    pen.gap()
    close = pen.link("Esc Close", at_right=True) if card.closable else None
    note = card_layout.page_note(card, fitted.shown)
    next_page = (pen.link(f"More ({note})"), fitted.shown.stop % len(card.choices)) if note else None
    return Painted(area, choices, close, next_page)


def draw_aside(surface: pygame.Surface, area: Rect, card: Card, scale: int) -> Painted:
    """Fill the area with a card whose choices are buttons along the bottom, a row for each group."""
    groups = [list(group) for _, group in groupby(enumerate(card.choices), key=lambda item: item[1].group)]
    surround = 2 * _PADDING + _TITLE + len(groups) * (_BUTTON_HEIGHT + _GAP)
    pen = _Pen(surface, area, scale)
    while scale > 1 and (surround + len(card_layout.wrapped(card, pen.columns)) * _ROW) * scale > area.height:
        pen = _Pen(surface, area, scale := scale - 1)
    surface.fill(_PAPER, area)
    pen.title(card)
    pen.body(card_layout.wrapped(card, pen.columns))
    pen.top = area.bottom - (_PADDING + len(groups) * (_BUTTON_HEIGHT + _GAP) - _GAP) * scale
    return Painted(
        area, {number: button for group in groups for number, button in pen.buttons(dict(group)).items()}
    )


class _Pen:
    """Draws the parts of a card, each under the last."""

    def __init__(self, surface: pygame.Surface, area: Rect, scale: int) -> None:
        self._surface, self._scale = surface, scale
        self._inside = area.inflate(-2 * _PADDING * scale, -2 * _PADDING * scale)
        self._letter = LETTER_WIDTH * scale
        self.columns = max(self._inside.width // self._letter, 1)
        self.top = self._inside.top

    def title(self, card: Card) -> None:
        large = self._scale * 3 // 2
        scale = large if len(card.title) * LETTER_WIDTH * large <= self._inside.width else self._scale
        words = card_layout.shortened(card.title, self.columns)
        draw_text(self._surface, words, self._take(_TITLE).topleft, scale, _INKS[card.tone])

    def body(self, parts: list[Text | Chart], chart_rows: int = 0) -> None:
        for part in parts:
            if isinstance(part, Chart):
                self._chart(part, self._take(chart_rows * _ROW).inflate(0, -2 * _GAP * self._scale))
            else:
                self._write(part.words, self._take(_ROW), _INKS[part.tone])

    def entry(self, typed: str) -> None:
        row = self._take(_ROW)
        self._box(row.inflate(self._letter, 0), _WELL, _EDGE)
        self._write(card_layout.entry_row(typed, self.columns), row, _INKS[Tone.PLAIN])

    def gap(self, ruled: bool = False) -> None:
        gap = self._take(_GAP)
        if ruled:
            self._surface.fill(_BUTTON, (gap.left, gap.centery, gap.width, max(self._scale // 2, 1)))

    def choice(self, choice: Choice, selected: bool) -> Rect:
        row = self._take(_ROW)
        if selected:
            self._box(row.inflate(self._letter, 0), CREAM)
        label, detail = card_layout.label_and_detail(choice, self.columns - _KEY_COLUMNS)
        self._write(choice.key, row, BAR if selected else _INKS[Tone.STRONG])
        self._write(label, row.move(_KEY_COLUMNS * self._letter, 0), BAR if selected else _INKS[Tone.PLAIN])
        self._write(detail.rjust(self.columns), row, _BUTTON if selected else FAINT)
        return row.inflate(self._letter, 0)

    def link(self, words: str, at_right: bool = False) -> Rect:
        """Write in the footer, and return the place."""
        place = Rect(self._inside.left, self.top, len(words) * self._letter, _ROW * self._scale)
        if at_right:
            place.right = self._inside.right
        self._write(words, place, FAINT)
        return place

    def buttons(self, choices: dict[int, Choice]) -> dict[int, Rect]:
        row, gap = self._take(_BUTTON_HEIGHT), _GAP * self._scale
        width = (row.width + gap) // len(choices)
        places = {}
        for place, (number, choice) in enumerate(choices.items()):
            button = places[number] = Rect(row.left + place * width, row.top, width - gap, row.height)
            self._box(button, _BUTTON, _EDGE)
            margin = (button.width - len(choice.label) * self._letter) // 2
            self._write(choice.label, button.move(margin, 0), CREAM)
        self.top += gap
        return places

    def _chart(self, chart: Chart, area: Rect) -> None:
        low, high = card_layout.chart_span(chart)
        gutter = (max(len(f"{low:+}"), len(f"{high:+}")) + 1) * self._letter
        well = Rect(area.left + gutter, area.top, area.width - gutter, area.height)
        self._box(well, _WELL)
        plot = well.inflate(-2 * _GAP * self._scale, -2 * _GAP * self._scale)

        def height_of(value: float) -> int:
            return round(plot.top + (high - value) / (high - low) * plot.height)

        zero, each = height_of(0), plot.width / len(chart.values)
        for place, value in enumerate(chart.values):
            left, right = (round(plot.left + edge * each) for edge in (place, place + 1))
            width = right - left - (self._scale if each > 3 * self._scale else 0)
            top, bottom = sorted((zero, height_of(value)))
            self._surface.fill(_INKS[Tone.GOOD if value > 0 else Tone.BAD], (left, top, width, bottom - top))
        self._surface.fill(FAINT, (plot.left, zero, plot.width, max(self._scale // 2, 1)))
        for value in (high, low):
            label = f"{value:+}" if value else "0"
            at = Rect(well.left - (len(label) + 1) * self._letter, height_of(value), 0, 0)
            self._write(label, at, FAINT)

    def _take(self, dots: int) -> Rect:
        row = Rect(self._inside.left, self.top, self._inside.width, dots * self._scale)
        self.top = row.bottom
        return row

    def _write(self, words: str, row: Rect, ink: Rgb) -> None:
        top = row.centery - (CELL_HEIGHT - 1) * self._scale // 2
        draw_text(self._surface, words, (row.left, top), self._scale, ink)

    def _box(self, area: Rect, fill: Rgb, edge: Rgb | None = None) -> None:
        pygame.draw.rect(self._surface, fill, area, border_radius=2 * self._scale)
        if edge:
            pygame.draw.rect(
                self._surface, edge, area, max(self._scale // 2, 1), border_radius=2 * self._scale
            )
