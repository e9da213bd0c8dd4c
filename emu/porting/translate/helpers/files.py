"""Text files, as DOS has them."""

import atexit
import io
import os
import re
import sys
from pathlib import Path
from typing import NoReturn

from emu.porting.translate.helpers.plain import fail, read_line
from emu.porting.translate.helpers.terminal import get_key

FOLDER = Path(os.environ.get("APPLESOFT_DISK", "."))


class TextFile(io.StringIO):
    """NAME.txt in that folder. INPUT and PRINT use it in place of the keyboard and the screen."""

    def __init__(self, name: str, length: int = 1) -> None:
        name = re.sub(r'[^ -~]|[<>:"/\\|?*%#]', lambda found: f"%{ord(found[0]):02X}", name)
        self.path, self.length = FOLDER / f"{name}.txt", length
        self.saved = self.path.read_text("utf-8") if self.path.exists() else None
        super().__init__(self.saved or "")

    def write(self, text: str) -> int:
        return super().write(re.sub(r"\t|\x1b\[\d*t", "", text).replace("\r", "\n"))

    def next_line(self) -> str:
        line = self.readline()
        return line[:-1] if line.endswith("\n") and "\0" not in line else end_of_data()

    def save(self) -> None:
        if self.getvalue() != self.saved:
            self.saved = self.getvalue()
            self.path.write_text(self.saved, "utf-8")


files: dict[str, TextFile] = {}
console = [sys.stdin, sys.stdout]


def dos(command: str = "") -> None:
    """Carry out a disk command. Any command ends reading and writing."""
    verb, name, options = re.findall(
        r"\s*(OPEN|READ|WRITE|APPEND|POSITION|CLOSE|DELETE|RENAME|)([^,]*)(.*)", command
    )[0]
    name, found = name.strip(), re.findall(r", *([LRB]) *(\$?)(\w+)", options)
    numbers = {key: int(digits, 16 if is_hex else 10) for key, is_hex, digits in found}
    console[:] = [
        new if not isinstance(new, TextFile) else old
        for new, old in zip((sys.stdin, sys.stdout), console, strict=True)
    ]
    sys.stdin, sys.stdout = console
    if verb in ("CLOSE", "DELETE", "OPEN", "APPEND", "RENAME"):
        for each in [each for each in files if name in ("", each)]:
            files.pop(each).save()
    if not verb or verb == "CLOSE":
        return
    file = files.get(name) or TextFile(name, numbers.get("L", 1))
    if verb != "OPEN" and file.saved is None and name not in files:
        raise FileNotFoundError(file.path)
    if verb == "DELETE":
        file.path.unlink()
    elif verb == "RENAME":
        file.path.rename(TextFile(options.split(",")[1].strip()).path)
    else:
        files[name] = file
        atexit.unregister(dos)
        atexit.register(dos, "CLOSE")
    if verb == "APPEND":
        file.seek(0, io.SEEK_END)
    elif verb == "POSITION":
        for _ in range(numbers.get("R", 0)):
            file.next_line()
    elif verb in ("READ", "WRITE"):
        if numbers:
            file.seek(numbers.get("R", 0) * file.length + numbers.get("B", 0))
        setattr(sys, "stdin" if verb == "READ" else "stdout", file)


def end_of_data() -> NoReturn:
    dos()
    fail("END OF DATA")


def read_reply(prompt: str) -> str:
    """Read a line from the file that is being read, or else from the keyboard."""
    if not isinstance(sys.stdin, TextFile):
        return read_line(prompt)
    print(end=prompt * (prompt not in "??"))
    return sys.stdin.next_line()


def read_key() -> str:
    if isinstance(sys.stdin, TextFile):
        return sys.stdin.read(1).strip("\0").replace("\n", "\r") or end_of_data()
    return get_key()
