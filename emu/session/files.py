"""Where a session reads and writes the user's files."""

from itertools import count
from pathlib import Path

from emu.host.files import write_whole
from emu.listing import Listing, read_listing


class FileStore:
    """The files of this computer. A front end that keeps files elsewhere overrides these methods."""

    def exists(self, path: Path) -> bool:
        return path.is_file()

    def read_listing(self, path: Path) -> Listing:
        return read_listing(path)

    def write(self, path: Path, data: bytes) -> None:
        write_whole(path, data)

    def free_name(self, stem: str, suffix: str, folder: Path = Path()) -> Path:
        """Return a numbered name that no file has yet."""
        return next(
            path for number in count(1) if not self.exists(path := folder / f"{stem}-{number}{suffix}")
        )
