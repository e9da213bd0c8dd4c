from pathlib import Path

import pytest

from emu.cli import main

KEYS = "12\nIT\u2019S\n"
OUTPUT = "?12\n?IT'S\n12IT'S\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(keys, listing="10 INPUT A: INPUT A$: PRINT A;A$"):
        Path("game.bas").write_text(listing)
        Path("keys").write_bytes(keys)
        return main(["run", "game.bas", "--headless", "--keys-file", "keys"]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "keys",
    [
        *map(KEYS.encode, ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman"]),
        KEYS.replace("\n", "\r\n").encode("utf-16"),
        KEYS.rstrip().encode(),
        bytes(code | 0x80 for code in b"12\rIT'S\r"),
    ],
)
def test_it_types_the_same_keys_however_it_was_saved(run, keys):
    assert run(keys) == (0, OUTPUT, "")


def test_get_is_given_no_return_that_the_file_lacks(run):
    assert run(b"A", "10 GET A$: GET B$")[0] == 3


def test_a_key_that_the_apple_lacks_is_refused_with_its_line(run):
    assert run("12\n5€\n".encode()) == (
        2,
        "",
        "applesoft: keys, line 2: the Apple's keyboard has no key for '€'\n",
    )


def test_a_space_that_cannot_be_seen_is_typed_and_pointed_out(run):
    _, output, errors = run(b"1\nA \n", "10 INPUT A: INPUT A$: PRINT LEN(A$)")
    assert output.endswith("\n2\n")
    assert "keys, line 2: it ends with a space" in errors
