"""A port gets the listing's random numbers, and does not outlive us."""

import os
import select
import shutil
import sys

import pytest

DICE = "10 FOR I = 1 TO 5: PRINT INT (6 * RND (1)) + 1: NEXT"


def test_the_port_is_told_the_seed(compare):
    assert compare("10 PRINT 7", 'import os; print(os.environ["APPLESOFT_SEED"])', "--seed", "7")[0] == 0


@pytest.mark.parametrize("seed", [[], ["--seed", "12"]])
def test_the_stream_holds_the_listings_numbers(compare, seed):
    port = "import os\nfor row in list(open(os.environ['APPLESOFT_RND']))[:5]: print(int(6 * float(row)) + 1)"
    assert compare(DICE, port, *seed)[0] == 0


@pytest.mark.parametrize(
    "throw",
    [
        "int(6 * random.random()) + 1",
        "random.randint(1, 6)",
        "randrange(1, 7)",
        "random.choice('123456')",
        "int(random.uniform(1, 7))",
        "random.Random(5).randint(1, 6)",
    ],
)
def test_an_unmodified_python_port_shares_rnd_and_does_not_sleep(compare, throw):
    port = (
        f"import random, time\nfrom random import randrange\nrandom.seed()\nfor _ in range(5): print({throw})"
    )
    assert compare(DICE, port + "; time.sleep(60)", "--seed", "3", "--share-rnd")[0] == 0


def test_a_shuffle_swaps_from_the_end(compare):
    listing = """10 FOR I = 0 TO 5:A(I) = I: NEXT : FOR I = 5 TO 1 STEP - 1:J = INT ((I + 1) * RND (1))
20 T = A(I):A(I) = A(J):A(J) = T: NEXT : FOR I = 0 TO 5: PRINT A(I): NEXT"""
    port = "import random; cards = list(range(6)); random.shuffle(cards); print(*cards)"
    assert compare(listing, port, "--seed", "3", "--share-rnd")[0] == 0


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node")
def test_an_unmodified_node_port_shares_rnd_and_does_not_sleep(compare):
    port = (
        "setTimeout(() => { for (const _ of '12345') console.log(Math.floor(6 * Math.random()) + 1) }, 1e6)"
    )
    assert compare(DICE, ["node", "-e", port], "--seed", "3", "--share-rnd", "--timeout", "60")[0] == 0


def test_another_count_of_draws_is_named_and_what_follows_is_left_out(compare, verdict):
    listing = "10 PRINT INT (999 * RND (1))\n20 PRINT INT (999 * RND (1))\n30 PRINT INT (999 * RND (1))"
    port = "from random import randrange as r; print(r(999)); r(9); print(r(999)); print(r(999))"
    assert [
        (each["line"], each["draws"]) for each in verdict(listing, port, "--share-rnd")["differences"]
    ] == [(20, [2, 3])]
    assert "drawn 2 random numbers and the port 3" in compare(listing, port, "--share-rnd")[1]


def test_a_spare_draw_is_mentioned_even_if_nothing_shows_it(compare):
    status, report = compare(
        "10 PRINT INT (RND (1))", "from random import *; random(); random(); print(0)", "--share-rnd"
    )
    assert status == 0
    assert "different counts of random numbers (1 and 2)" in report


def test_the_user_is_told_when_the_port_has_other_random_numbers(compare):
    assert "try --share-rnd" in compare(DICE, "print(9)")[1]
    assert (
        "did not reach the port" in compare(DICE, [sys.executable, "-I", "-c", "print(9)"], "--share-rnd")[1]
    )
    assert "seeds RND itself" in compare("5 X = RND ( - 7)\n" + DICE, "print(9)", "--share-rnd")[1]


@pytest.mark.skipif(os.name == "nt", reason="it needs a named pipe")
def test_a_child_of_the_port_ends_with_it(compare, tmp_path):
    """The child holds a pipe open, which is at its end only when the child has gone."""
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    port = f"import subprocess; subprocess.Popen(['sleep', '60'], stdout=open({str(pipe)!r}, 'w')); print(1)"
    assert compare("10 PRINT 1", port)[0] == 0
    assert select.select([reader], [], [], 30)[0]
    assert os.read(reader, 1) == b""
    os.close(reader)
