import numpy as np
import pytest

from emu.video.font import glyph, lettering
from emu.video.frame import Frame, capture
from emu.video.palettes import BLACK, BLUE, GREEN, ORANGE, PALETTES, VIOLET, WHITE
from emu.video.pixels import pixels as pixel_bytes
from tests.support import run

BLANK = b"\xa0" * 960


def pixels(*args, **options):
    return np.frombuffer(pixel_bytes(*args, **options), np.uint8).reshape(192, 560)


def cell(code, flash=True):
    return pixels(Frame(bytes([code]) + BLANK[1:]), flash=flash)[:8, :14]


def top_row(*octets, colour="full"):
    """The 560 pixels of the first hi-res row, which starts with these bytes."""
    return pixels(Frame(BLANK, 24, bytes(octets).ljust(0x2000, b"\0")), colour)[0].tolist()


def picture(machine, listing):
    assert run(machine, listing).stop == "end"
    return pixels(capture(machine))


def colours(area):
    return set(np.unique(area).tolist())


def test_the_apples_64_glyphs_all_differ_and_are_five_by_seven():
    glyphs = np.array([list(map(list, glyph(chr(code)))) for code in range(32, 96)])
    assert len({dots.tobytes() for dots in glyphs}) == 64
    assert glyphs[:, :7, 1:6].sum() == glyphs.sum()


def test_a_screen_code_shows_its_own_letter():
    rows = ["".join("#" if dot else "." for dot in row[::2]) for row in cell(ord("F") + 128)]
    assert rows == [".......", ".#####.", ".#.....", ".#.....", ".####..", ".#.....", ".#.....", ".#....."]


def test_inverse_is_the_negative_and_flashing_is_each_in_turn():
    normal, inverse = cell(0xC1), cell(0x01)
    assert (inverse == WHITE - normal).all()
    assert (cell(0x01, flash=False) == inverse).all()
    assert (cell(0x41, flash=True) == inverse).all()
    assert (cell(0x41, flash=False) == normal).all()


def test_lower_case_codes_show_as_signs_as_on_a_real_two_plus():
    assert (cell(ord("a") + 128) == cell(ord("!") + 128)).all()


def test_with_the_adapter_only_the_codes_from_e0_change_and_show_as_small_letters(machine):
    plain = picture(machine, '10 POKE 1024,ASC("F") + 160: POKE 1025,ASC("G") + 160')
    machine.lower_case = True
    rows = ["".join("#" if dot else "." for dot in row[:28:2]) for row in pixels(capture(machine))[:8]]
    assert [row[1:6] for row in rows] == [".....", "..###", ".#...", "####.", *[".#..."] * 4]
    assert [row[8:13] for row in rows[2:]] == [".....", ".####", "#...#", ".####", "....#", ".###."]
    assert (plain[:8, :14] == cell(ord("&") + 128)).all()
    others = bytes(range(0xE0)).ljust(960)
    assert pixel_bytes(Frame(others, lower_case=True)) == pixel_bytes(Frame(others))


def test_a_message_shows_a_box_for_each_character_that_the_font_lacks():
    assert lettering("é") == lettering("日")
    assert list(lettering("é")[:6]) == [1, 1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("octet", "colour", "starts"), [(0x04, VIOLET, 4), (0x02, GREEN, 2), (0x84, BLUE, 5), (0x82, ORANGE, 3)]
)
def test_a_lone_dot_takes_its_hue_from_its_column_and_the_palette_bit_delays_it(octet, colour, starts):
    assert top_row(octet) == [BLACK] * starts + [colour] * 2 + [BLACK] * (558 - starts)


def test_a_rows_last_dot_does_not_touch_the_first_dot_of_the_next():
    page = bytearray(0x2000)
    page[39], page[1024] = 0x40, 0x81
    rows = pixels(Frame(BLANK, 24, bytes(page)))
    assert rows[0, -2:].tolist() + rows[1, :3].tolist() == [GREEN, GREEN, BLACK, BLUE, BLUE]


def test_the_same_bit_has_the_other_hue_in_an_odd_byte():
    assert set(top_row(0, 0x04)) == {BLACK, GREEN}


@pytest.mark.parametrize("octets", [(0x06,), (0x8C,), (0x40, 0x01)])
def test_two_dots_side_by_side_are_white_even_across_bytes(octets):
    assert [pixel for pixel in top_row(*octets) if pixel] == [WHITE] * 4


def test_a_monochrome_monitor_shows_the_dots_that_a_colour_one_joins_up():
    assert top_row(0x05)[:7] == [VIOLET] * 6 + [BLACK]
    assert top_row(0x05, colour="green")[:7] == [WHITE, WHITE, BLACK, BLACK, WHITE, WHITE, BLACK]


def test_each_hcolor_fills_an_area_with_its_own_colour(machine):
    listing = "10 HGR: FOR C=0 TO 7: HCOLOR=C: HPLOT 0,C*20 TO 279,C*20: NEXT"
    rows = picture(machine, listing)[:160:20, 4:-4]
    wanted = [BLACK, GREEN, VIOLET, WHITE, BLACK, ORANGE, BLUE, WHITE]
    assert [colours(row) for row in rows] == [{colour} for colour in wanted]


def test_every_hi_res_row_of_page_2_is_where_hplot_puts_it(machine):
    shown = picture(machine, "10 HGR2: HCOLOR=3: FOR Y=0 TO 191: HPLOT Y,Y: NEXT")
    assert np.argwhere(shown[:, ::2]).tolist() == [[y, y] for y in range(192)]


def test_each_lo_res_block_has_the_colour_that_was_plotted(machine):
    shown = picture(machine, "10 GR: FOR C=0 TO 15: COLOR=C: PLOT C+24,C: NEXT")
    blocks = [shown[4 * c : 4 * c + 4, 14 * (c + 24) : 14 * (c + 25)] for c in range(16)]
    assert [colours(block) for block in blocks] == [{colour} for colour in range(16)]
    assert np.count_nonzero(shown[:160]) == 15 * 4 * 14


@pytest.mark.parametrize(
    "graphics", ["GR: COLOR=12: HLIN 0,39 AT 39", "HGR: HCOLOR=1: HPLOT 0,159 TO 279,159: HPLOT 1,170"]
)
def test_mixed_mode_has_four_rows_of_text_under_the_graphics(machine, graphics):
    shown = picture(machine, f'10 {graphics}: VTAB 21: PRINT "A"')
    assert colours(shown[159, 4:-4]) == {GREEN}
    assert (shown[160:168, :14] == cell(0xC1)).all()
    assert not shown[168:].any()


def test_full_screen_lo_res_shows_the_text_rows_as_blocks(machine):
    assert colours(picture(machine, "10 GR: POKE -16302,0: COLOR=9: HLIN 0,39 AT 47")[188:]) == {ORANGE}


def test_text_page_2_can_be_shown(machine):
    shown = picture(machine, "10 POKE 2048+896+80,193: POKE -16299,0")
    assert (shown[184:, :14] == cell(0xC1)).all()


def test_lo_res_blocks_are_not_taken_for_flashing_text():
    assert Frame(b"\x60" + BLANK[1:]).flashes
    assert not Frame(b"\x60" + BLANK[1:], graphics_rows=20).flashes


@pytest.mark.parametrize("name", PALETTES)
def test_on_every_monitor_only_colour_0_is_black(name):
    assert [any(rgb) for rgb in PALETTES[name]] == [False] + [True] * 15
