import pytest

from emu import InputError
from emu.applesoft.tokens import link
from emu.listing import read_listing
from tests.support import recordings

LINES = read_listing('10 PRINT "A"\n20 GOTO 10\n30 END').lines
IMAGE = link(LINES, 0x801)


def with_length(image):
    return len(image).to_bytes(2, "little") + image


@pytest.mark.parametrize("save", [bytes, with_length, lambda image: with_length(image) + b"\x8a\0\xff" * 70])
def test_every_recorded_program_loads_from_its_tokenized_file(save):
    for case in recordings("language", "reports", "bench"):
        image = read_listing(case["listing"]).image
        assert read_listing(save(image)).image == image, case["name"]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_program_saved_from_another_address_is_moved_to_the_usual_one(count):
    assert read_listing(link(LINES[:count], 0x4001)).lines == LINES[:count]


def test_a_binary_files_address_and_length_are_passed_over():
    assert read_listing(b"\x01\x08" + with_length(IMAGE)).lines == LINES


def test_a_file_cut_within_a_line_is_refused_by_the_last_whole_line():
    with pytest.raises(InputError, match="cut short or damaged after line 20"):
        read_listing(IMAGE[:-3])


def test_a_file_that_lacks_only_its_end_mark_loads_with_a_note():
    listing = read_listing(IMAGE[:-2])
    assert listing.lines == LINES
    assert "may be cut short" in listing.notes[0]
