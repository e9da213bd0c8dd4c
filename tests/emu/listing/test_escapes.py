from hypothesis import given
from hypothesis import strategies as st

from emu.applesoft.tokens import Line, link
from emu.listing import read_listing
from emu.listing.escapes import listing_text
from tests.support import recordings


def test_every_recorded_program_comes_back_from_its_listing():
    for case in recordings("language", "reports", "bench"):
        listing = read_listing(case["listing"])
        assert read_listing(listing_text(listing.lines)).image == listing.image, case["name"]


@given(st.lists(st.lists(st.integers(1, 255) | st.sampled_from(b' ":1AT\xb2\x83'), max_size=30), min_size=1))
def test_any_tokenized_program_comes_back_from_printable_text(bodies):
    lines = tuple(Line(10 * index, bytes(body)) for index, body in enumerate(bodies))
    text = listing_text(read_listing(link(lines, 0x801)).lines)
    assert text.replace("\n", "").isprintable()
    assert read_listing(text).lines == lines


def test_control_characters_are_listed_as_pictures():
    assert listing_text(read_listing('10 PRINT "\x04RUN\x1b[2J\x07"').lines) == '10 PRINT "␄RUN␛[2J␇"\n'


def test_lower_case_and_high_bytes_of_a_tokenized_file_are_marked():
    assert listing_text([Line(1, b'\xba"Hi there!":\xb2\xa9\xff')]) == '1 PRINT "⟨Hi there⟩!": REM⟦A9FF⟧\n'
