"""Feeds mangled files to the loader, the tokenized reader or the checker. Only an InputError may come back.

For a long run, under a cap on memory and on the time for each file:

    python -m tests.emu.scans.fuzz loader|tokenized|checker SECONDS [SEED]
"""

import random
import sys
from itertools import count
from time import process_time

from emu import InputError
from emu.applesoft.tokens import KEYWORDS
from emu.listing import read_listing
from emu.listing.escapes import listing_text
from emu.scans import check, read_scan, repair
from emu.scans.report import describe, describe_repair
from tests.emu.listing.wrapping import as_listed, cut, word_wrapped
from tests.support import DATA, recordings

MEMORY_CAP = 512 << 20
SECONDS_FOR_A_FILE = 20
TEXTS = [case["listing"] for case in recordings("language", "reports")]
FILES = [path.read_bytes() for path in (*sorted(DATA.glob("l[io]*/*")), DATA / "as-scanned.txt")]
CODE = [
    word.encode() for word in (*KEYWORDS, *'():;,."$%?! 01OIlASE', "1E99", "64000", " A ", "FN A(", "(" * 45)
]
ODDITIES = [
    *(
        b"\n",
        b"\r",
        b"\n\n",
        b"\n     ",
        b"\n]",
        b"\n```\n",
        b"\n:",
        b"\n15 ",
        b"\t",
        b"\0",
        b"\x1b[2J",
        b"\x04",
    ),
    *(b"\xff\xfe", b"\x8d", b"<pre>", b"\nRUN\n", b"\nLIST\n"),
    *(b"\n]DEL 1,20\n", b"\nNEW\n", b"\nS0 ", b"\n\f", b"<CTRL-G>", b"<![", b"<br>", b"&#0;", b"&#27;"),
    *(text.encode() for text in ("©", "¥", "\n⟦version 2: 2 bytes⟧\n⟦A900⟧\n")),
    *(
        text.encode()
        for text in ("\u201c", "\u2028", "⟦", "⟦BA⟧", "⟦⟧", "⟨a⟩", "⟨", "␄", "\u00df", "\u0663", "\u00b2")
    ),
]


def mangled(data, pieces, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 3, 5, 10, 40])):
        at = rng.randrange(len(data) + 1)
        near = slice(at, at + rng.choice([0, 0, 1, 1, 2, 20]))
        data[near] = rng.choices(
            [
                rng.choice(pieces),
                b"",
                rng.randbytes(1),
                data[near] * rng.choice([2, 30]),
                data[at // 2 :][:30],
            ],
            [12, 3, 1, 1, 1],
        )[0]
    return bytes(data)


def text_file(rng):
    text = rng.choice(TEXTS)
    if rng.random() < 0.3:
        return mangled(rng.choice(FILES), CODE + ODDITIES * 4, rng)
    width = rng.randrange(20, 81)
    form = rng.choice(
        [text, cut(text, width), word_wrapped(text, width), as_listed(read_listing(text).lines)]
    )
    return mangled(form.encode(rng.choice(["utf-8"] * 5 + ["utf-16"])), CODE + ODDITIES * 4, rng)


def tokenized_file(rng):
    image = read_listing(rng.choice(TEXTS)).image
    header = rng.choice([b"", len(image).to_bytes(2, "little"), b"\0"])
    if rng.random() < 0.5:  # the same length, so that the links stay sound
        return header + bytes(rng.randrange(256) if rng.random() < 0.03 else byte for byte in image)
    return mangled(header + image, [b"\0", b"\0\0", b"\xff\xff", b"\x01\x08", b"\xb2", b"\x83", b'"'], rng)


def damaged_program(rng):
    if rng.random() < 0.15:
        return rng.choice([text_file, tokenized_file])(rng)
    if rng.random() < 0.15:
        return b"".join(b"%d A%s\n" % (n, b"".join(rng.choices(CODE, k=rng.randrange(30)))) for n in range(4))
    return mangled(rng.choice(TEXTS).encode(), [*CODE, "©".encode(), b"\n", b"@"], rng)


def is_safe_to_print(text):
    return text.replace("\n", "").isprintable()


def try_loading(listing):
    assert is_safe_to_print(listing_text(listing.lines) + "".join(listing.notes))


def try_checking(listing):
    findings = check(listing)
    data, made, _ = repair(listing)
    assert is_safe_to_print("".join([*map(describe, findings), *map(describe_repair, made)]))
    assert all(finding.severity == "error" for finding in made)
    assert (read_scan(data).image == listing.image) != bool(made) or len(listing.typed) > len(listing.lines)


TARGETS = {
    "loader": (text_file, try_loading),
    "tokenized": (tokenized_file, try_loading),
    "checker": (damaged_program, try_checking),
}


def try_one(target, seed):
    """Whether the file was accepted."""
    make, use = TARGETS[target]
    data = make(random.Random(seed))
    try:
        listing = read_scan(data) if target == "checker" else read_listing(data)
    except InputError as error:
        assert is_safe_to_print(str(error))
        return False
    use(listing)
    return True


def main(target, seconds, first_seed="0"):
    import resource
    import signal
    import traceback

    def too_long(*_):
        raise TimeoutError

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGPROF, too_long)
    accepted = failed = slowest = 0
    for tried in count(1):
        started, seed = process_time(), int(first_seed) + tried
        signal.setitimer(signal.ITIMER_PROF, SECONDS_FOR_A_FILE)
        try:
            accepted += try_one(target, seed)
        except Exception:
            failed += 1
            print(f"seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
        slowest = max(slowest, process_time() - started)
        if process_time() > float(seconds):
            break
    print(f"{target}: {tried} files, {accepted} accepted, {failed} failures, slowest {slowest:.2f} s")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
