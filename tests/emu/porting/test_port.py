"""A port gets the listing's random numbers, and does not outlive us."""

import os
import select
import shutil
import sys

import pytest

from emu.porting.randomness import how_to_share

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
        "(random.getrandbits(40) * 6 >> 40) + 1",
        "__import__('secrets').randbelow(6) + 1",
        "__import__('tempfile').mktemp() and random.randint(1, 6)",
    ],
)
def test_an_unmodified_python_port_shares_rnd_and_does_not_sleep(compare, throw):
    port = (
        f"import random, time\nfrom random import randrange\nrandom.seed()\nfor _ in range(5): print({throw})"
    )
    assert compare(DICE, port + "; time.sleep(60)", "--seed", "3", "--share-rnd")[0] == 0


@pytest.mark.parametrize(
    "throws",
    [
        "numpy.random.randint(1, 7, 5)",
        "numpy.random.default_rng(1).integers(1, 6, size=5, endpoint=True)",
        "[int(numpy.random.rand() * 6) + 1, *numpy.random.choice(range(1, 7), 4)]",
    ],
)
def test_numpy_shares_rnd(compare, throws):
    assert compare(DICE, f"import numpy; print(*{throws})", "--seed", "3", "--share-rnd")[0] == 0


@pytest.mark.parametrize(
    "port",
    [
        ["perl", "-e", 'srand(1); sleep 60; print int(rand(6)) + 1, "\\n" for 1..5'],
        [
            "ruby",
            "-e",
            "sleep 60; puts rand(6)+1, rand(1..6), (rand*6).to_i+1, [*1..6].sample, Random.new.rand(1...7)",
        ],
    ],
    ids=lambda port: port[0],
)
def test_an_unmodified_perl_or_ruby_port_shares_rnd_and_does_not_sleep(compare, port):
    if not shutil.which(port[0]):
        pytest.skip(f"it needs {port[0]}")
    assert compare(DICE, port, "--seed", "3", "--share-rnd")[0] == 0


@pytest.mark.skipif(not shutil.which("javac"), reason="it needs Java")
def test_the_lines_for_java_share_rnd(compare, tmp_path):
    lines = how_to_share(["java"]).partition("\n")[2]
    main = "for (int n = 0; n < 5; n++) System.out.println(RANDOM.nextInt(6) + 1);"
    (port := tmp_path / "Port.java").write_text(
        f"class Port {{ {lines} public static void main(String[] a) {{ {main} }} }}"
    )
    assert compare(DICE, ["java", str(port)], "--seed", "3", "--timeout", "60")[0] == 0


@pytest.mark.parametrize(
    "port",
    [
        "import os\nfor _ in 'abc': print('?', int(os.read(0, 999)) * 2)",
        "import sys\nfor row in sys.stdin.read().split(): print('?', int(row) * 2)",
    ],
    ids=["one that loses what comes early", "one that reads everything first"],
)
def test_input_comes_a_line_at_a_time(compare, port):
    assert compare("10 FOR I = 1 TO 3: INPUT N: PRINT N * 2: NEXT", port, "--keys", "1\n2\n3\n")[0] == 0


def test_logging_is_no_fault_but_a_prompt_on_stderr_is_mentioned(compare):
    listing, ask = (
        '10 INPUT "AGE? ";A: PRINT A',
        "import sys; print({}, file=sys.stderr); print(input({!r}))",
    )
    assert compare(listing, ask.format("'ValueError: only a log' * 3000", "Age? "), "--keys", "7\n")[0] == 0
    assert "questions on stderr" in compare(listing, ask.format("'Age? '", ""), "--keys", "7\n")[1]
    assert "questions on stderr" not in compare(listing, "raise ValueError('What?')", "--keys", "7\n")[1]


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
    assert "the port's: 3 at <string>:1" in compare(listing, port, "--share-rnd")[1]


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
    assert (
        "Paste this in" in compare(DICE, [sys.executable, "-I", "-c", "print(9)", "java"], "--share-rnd")[1]
    )


def test_a_listing_that_seeds_rnd_itself_still_shares_its_numbers(compare):
    port = "import random; random.seed(7); print(*(random.randint(1, 6) for _ in range(5)))"
    assert compare("5 X = RND ( - 7)\n" + DICE, port, "--share-rnd")[0] == 0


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
