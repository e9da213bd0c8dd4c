import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from emu.host.quoting import printable, shell_command, spreadsheet_text


def test_only_what_a_terminal_would_obey_is_escaped():
    assert printable("é\t\n\x1b[2J\r\x9b\u202e\udcff") == "é\t\n\\x1b[2J\\r\\x9b\\u202e\\udcff"


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
def test_bash_reads_a_command_back():
    words = ["my copy.bas", "it's", "$HOME;*", "", "\x1b[2J1'\\", "a\nb", "\udcff.bas"]
    command = shell_command(["printf", "%s|", *words, Path("-x.bas")])
    assert command.isprintable()
    assert os.fsdecode(subprocess.check_output(["bash", "-c", command])) == "|".join([*words, "./-x.bas", ""])


def test_windows_gets_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_command(["C:\\a.bas", "my dir\\", "a&b", ""]) == '"C:\\a.bas" "my dir\\\\" "a&b" ""'
    assert shell_command(["--keys", "$1\n2\n"]) == '--keys "`$1`n2`n"'


def test_a_formula_stays_text():
    assert list(map(spreadsheet_text, ["=1+1", "-x", "@a", "+1", "a=1"])) == [
        "'=1+1",
        "'-x",
        "'@a",
        "'+1",
        "a=1",
    ]
