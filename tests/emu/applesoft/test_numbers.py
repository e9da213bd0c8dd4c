"""Properties of the arithmetic. The recordings in test_recordings.py pin its bits."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu.applesoft import floats, functions
from emu.applesoft.numerals import format_number, scan_number
from tests.support import run


def stored_numbers(lowest, highest):
    cells = st.builds(
        lambda exponent, rest: bytes([exponent]) + rest, st.integers(lowest, highest), MANTISSAS
    )
    return cells.map(floats.load)


MANTISSAS = st.binary(min_size=4, max_size=4)
MODERATE = stored_numbers(90, 170)
WHOLE = st.integers(-46000, 46000).map(float)


@given(st.integers(1, 255), MANTISSAS)
def test_five_bytes_survive_loading_and_storing(exponent, mantissa):
    cell = bytes([exponent]) + mantissa
    assert floats.packed(floats.load(cell)) == cell


@given(st.integers(1 << 39, (1 << 40) - 1), st.integers(-100, 60), st.sampled_from([1, -1]))
def test_rounding_drops_the_guard_byte_with_ties_away_from_zero(mantissa, exponent, sign):
    value = sign * math.ldexp(mantissa, exponent)
    expected = sign * math.ldexp(mantissa + 128 >> 8, exponent + 8)
    assert floats.rounded(value) == floats.load(floats.packed(value)) == expected


@given(WHOLE, WHOLE)
def test_whole_numbers_are_exact(left, right):
    assert floats.add(left, right) == left + right
    assert floats.subtract(left, right) == left - right
    assert floats.multiply(left, right) == left * right
    assert not right or floats.divide(left * right, right) == left


@given(MODERATE, MODERATE)
def test_arithmetic_is_good_to_nine_digits_but_for_the_multiply_bug(left, right):
    assert abs(floats.add(left, right) - (left + right)) <= max(abs(left), abs(right)) * 2**-30
    assert math.isclose(floats.divide(left, right), left / right, rel_tol=2**-31)
    assert math.isclose(floats.multiply(left, right), left * right, rel_tol=2**-23)
    assert floats.compare(left, right) == (left > right) - (left < right)


@given(stored_numbers(3, 254))
def test_a_printed_number_reads_back_to_eight_digits(value):
    text = format_number(value)
    assert math.isclose(float(text), value, rel_tol=1e-8)
    assert math.isclose(scan_number(text.encode() + b"\0", 0)[0], value, rel_tol=2e-8)


@given(stored_numbers(120, 133))
def test_the_functions_are_near_the_true_ones(x):
    for ours, true in ((functions.sin, math.sin), (functions.cos, math.cos), (functions.atn, math.atan)):
        assert ours(x) == pytest.approx(true(x), abs=1e-7)
    assert functions.exp(x) == pytest.approx(math.exp(x), rel=1e-7)
    assert functions.log(abs(x)) == pytest.approx(math.log(abs(x)), abs=1e-7)


@given(stored_numbers(1, 255))
def test_rnd_is_below_one(seed):
    assert 0 <= functions.rnd(0.5, -abs(seed)) <= 1


@pytest.mark.parametrize(
    ("statements", "printed"),
    [
        ("A%=-.1*10:PRINT A%", "-2"),
        ("A%=-3+2E-10:PRINT A%", "-4"),
        ("A=-.1*10:A%=A:PRINT A%", "-1"),
        ("A%=-32767.5:PRINT A%", "-32768"),
        ("FOR I=1 TO 4/7*7:N=N+1:NEXT:PRINT N", "1"),
        ("PRINT RND(1)", ".270011996"),
        ("PRINT 1*16777217", "16777216.5"),
    ],
)
def test_the_quirks_that_an_expression_alone_cannot_show(machine, statements, printed):
    assert run(machine, f"10 {statements}").output == printed + "\n"
