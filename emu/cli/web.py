"""Put the Apple in a browser, with an editor and the inspector. Given a listing or a disk, the page runs it.

Without -o, the page is served to this computer until you press Ctrl-C.
"""

import errno
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from emu import shipped
from emu.disk import open_disk
from emu.disk.folder import Folder
from emu.errors import InputError
from emu.host.commands import whole_number
from emu.host.quoting import printable, tell
from emu.listing import read_listing
from emu.web.bundle import Site, build, output
from emu.web.live.opening import recognised
from emu.web.server import Server

_USUAL_PORT = 6502  # a browser keeps the user's work by port, so it should be the same each time
_LARGEST_FILE = 40 * 2**20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a listing or a disk to open on")
    add_site_arguments(parser)


def run(args: Namespace) -> int:
    site = Site()
    if args.file:
        name, data = _read(args.file)
        site = Site(title=name, file=(name, data))
    return publish(site, args, "applesoft", [args.file])


def add_site_arguments(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="PATH",
        help="write the page: as one file if PATH ends in .html, and else as a folder for a web server",
    )
    where.add_argument(
        "--port",
        type=whole_number(0, 65535),
        metavar="N",
        help=f"serve on this port (default: {_USUAL_PORT})",
    )
    parser.add_argument(
        "--runtime",
        type=Path,
        metavar="PATH",
        help="an unpacked copy of the npm package pyodide, in place of npm's",
    )


def wants_one_file(args: Namespace) -> bool:
    return output.is_one_file(args.output)


def publish(site: Site, args: Namespace, program: str, inputs: list[Path | None]) -> int:
    """Build a site, and write it or serve it as the arguments ask."""
    say = partial(tell, program)
    if args.output:
        output.check_destination(args.output, inputs)
        size = output.write(build(site, args.runtime, say), args.output)
        print(f"Wrote {printable(str(args.output))}, {size / 1e6:.1f} MB.")
        return 0
    with _listen(args.port, program) as server:
        server.files = output.site_files(build(site, args.runtime, say))
        print(f"Open {server.url} in a browser on this computer. Ctrl-C stops the server.", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _listen(port: int | None, program: str) -> Server:
    try:
        return Server({}, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise InputError(f"cannot serve on port {port or _USUAL_PORT}: {error.strerror}") from None
    tell(
        program,
        f"port {_USUAL_PORT} is in use. On another, the browser will not show the work that it kept there",
    )
    return Server({})


def _read(path: Path) -> tuple[str, bytes]:
    """Return a name and bytes for the page, which are known to load. A folder becomes a disk image."""
    if path.is_dir():
        folder = Folder(path, write_protected=True, write_back=False)
        return f"{path.resolve().name}.dsk", folder.whole_image()
    path = path if path.exists() else shipped.named(path) or path
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    name, _, kind = next(recognised([(path.name, data)]))
    if kind == "ROM":
        raise InputError(f"{path} is a ROM, which a page never carries; open it in the page instead")
    if kind == "disk":
        open_disk(data, str(path))
        return name, data
    try:
        read_listing(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return name, data
