import re

from hypothesis import given
from hypothesis import strategies as st

from emu import Machine
from emu.applesoft.tokens import KEYWORDS, Line, detokenize, link, read_lines, tokenize
from tests.support import run

PIECES = st.sampled_from(KEYWORDS) | st.sampled_from(list('ATON EX19.$%(),;:?"'))
TYPED = st.lists(PIECES, max_size=20).map("".join).map(str.encode)


def test_there_are_107_keywords():
    assert len(set(KEYWORDS)) == 107


def test_a_keyword_is_found_inside_a_name_and_across_spaces():
    assert detokenize(tokenize(b"SCORE=S T OP")) == "SC OR E = STOP"


@given(TYPED)
def test_listed_text_tokenizes_back_to_the_same_bytes(typed):
    body = tokenize(typed)
    assert tokenize(detokenize(body).encode()) == body


@given(TYPED.filter(lambda typed: not re.search(rb'"|REM|AT', typed.replace(b" ", b""))))
def test_spaces_between_letters_mean_nothing(typed):
    assert tokenize(b" ".join(bytes([byte]) for byte in typed)) == tokenize(typed)


@given(st.dictionaries(st.integers(0, 63999), TYPED.map(tokenize), max_size=8))
def test_linked_lines_read_back(bodies):
    lines = [Line(number, body) for number, body in sorted(bodies.items())]
    assert [line for _, line in read_lines(bytes(2049) + link(lines, 2049) + bytes(4), 2049)] == lines


@given(TYPED.filter(bytes.strip))
def test_list_prints_what_was_typed_but_for_spaces(typed):
    output = run(Machine(), f"10 LIST 20:END\n20 :{typed.decode()}").output
    expected = "20:" + detokenize(tokenize(typed))
    assert "".join(output.split()) == "".join(expected.split())
