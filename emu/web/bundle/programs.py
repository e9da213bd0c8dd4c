"""Runs npm, pip and Node."""

import subprocess
from pathlib import Path

from emu.errors import InputError

_WIDEST = 200  # Node quotes the line that failed, and Pyodide is all on one


def run(purpose: str, command: list[str], folder: Path) -> None:
    """Run a command in a folder. If it fails, raise InputError with the end of what it printed."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        last_words = "\n".join(f"  {line[:_WIDEST]}" for line in done.stderr.strip().splitlines()[-5:])
        raise InputError(f"could not {purpose}:\n{last_words}")
