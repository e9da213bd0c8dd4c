import random

import pytest

from emu.host.decoding import decode_text, encoding_of

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LONG = '10 PRINT "HELLO": GOTO 10\r\n' * 200


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "1?",
        "5\n3\n",
        "10 PRINT “HI”\r",
        "IT\u2019S",
        "10\u00a0A=5\u20133",
        '10 PRINT "\x04RUN\x07\x1b+A-"\n',
        "10 REM coding: cp1252\n20 PRINT “A”\n",
        pytest.param(LONG + "20 PRINT “X”" + LONG, id="long"),
    ],
)
def test_short_and_long_text_comes_back_from_every_encoding(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["10 IF A≠B OR A≤B THEN 20\n", '10 PRINT "日本語"', "José,3\nZoë,4\n"])
def test_unicode_is_never_taken_for_a_code_page(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_accents_that_fit_either_code_page_are_read_as_windows_wrote_them():
    assert decode_text('10 PRINT "GRÜßE, café"'.encode("cp1252")) == '10 PRINT "GRÜßE, café"'


def test_padding_does_not_make_ascii_look_like_utf_16():
    assert decode_text(b"10 END\n".ljust(256, b"\0")).rstrip("\0") == "10 END\n"


def test_any_bytes_give_some_text():
    noise = random.Random(1)
    assert all(decode_text(noise.randbytes(size)) for size in range(1, 60))


def test_a_file_that_starts_as_ascii_may_go_on_as_utf_8():
    assert "5\n“6”\n".encode().decode(encoding_of(b"5\n")) == "5\n“6”\n"
