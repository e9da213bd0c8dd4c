import io

import pytest

from emu import InputError
from emu.host.streams import text_lines


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_lines_arrive_whole_across_blocks(encoding, ending):
    lines = ["", *["PRINT \u201cA\u201d"] * 7000]
    assert list(text_lines(io.BytesIO(ending.join(lines).encode(encoding)))) == lines


def test_a_first_block_that_ends_inside_a_character_is_still_utf_8():
    lines = ["\u201cA\u201d", "." * (2**16 - 9) + "\u201c"]
    assert list(text_lines(io.BytesIO("\n".join(lines).encode()))) == lines


def test_a_line_without_end_is_refused_before_it_is_all_read():
    stream = io.BytesIO(b"1\n" + b"R" * 10**6)
    with pytest.raises(InputError, match="line 2: it is over 65,536 characters"):
        list(text_lines(stream))
    assert stream.tell() < 10**6
