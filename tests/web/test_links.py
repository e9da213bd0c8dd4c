import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest

from emu import InputError
from emu.web.live import links


def test_a_link_gives_back_what_was_put_in():
    text = '10 PRINT "A&B=#?+ ⟨é⟩"\n'
    link = links.read(links.write({"name": "a b&c.bas", "program": links.packed(text)}))
    assert (link["name"], links.unpacked(link["program"])) == ("a b&c.bas", text)


def test_a_link_of_version_1_stays_readable():
    assert links.unpacked(links.read("v=1&program=eNozNFAICPL0C1EwBAAM0gJg")["program"]) == "10 PRINT 1"


def test_a_link_over_the_limit_is_refused_both_ways():
    with pytest.raises(InputError, match="the limit is 32,000"):
        links.write({"program": links.packed(Random(1).randbytes(30_000).hex())})
    with pytest.raises(InputError, match="the limit is 32,000"):
        links.read("program=" + "A" * 32_000)


def test_a_short_link_that_swells_is_refused():
    with pytest.raises(InputError, match="over 256 KB"):
        links.unpacked(urlsafe_b64encode(zlib.compress(bytes(10_000_000))).decode())


@pytest.mark.parametrize("cut", range(1, 9))
def test_a_link_that_was_cut_short_is_refused(cut):
    with pytest.raises(InputError, match="cut short"):
        links.unpacked(links.packed("10 PRINT 1\n20 PRINT 2\n")[:-cut])


def test_a_link_from_a_later_version_says_so():
    with pytest.raises(InputError, match="newer version"):
        links.read("v=2&program=x")


@pytest.mark.parametrize("seed", ["-1", "1.5", "x", "²", "1000000000", "9" * 5000])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="from 0 to 999999999"):
        links.seed_of({"seed": seed})
