"""Gets the pinned Pyodide, CodeMirror and numpy, and checks that they are the pinned ones.

emu/web/package-lock.json pins the first two. The checksums here must change with the versions.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile

from emu.errors import InputError
from emu.web.bundle.cache import cached
from emu.web.bundle.packs import pack
from emu.web.bundle.programs import run

_MANIFESTS = [Path(__file__).parent.parent / name for name in ("package.json", "package-lock.json")]
_VERSIONS: dict[str, str] = json.loads(_MANIFESTS[0].read_bytes())["dependencies"]

STANDARD_LIBRARY = "python_stdlib.zip"
_LOCK = "pyodide-lock.json"
# npm checks what it installs against the lock file. These SHA-256 sums check a copy named by --runtime too.
_RUNTIME_SUMS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    STANDARD_LIBRARY: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_NUMPY = "numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_FOR_THE_RUNTIME = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]


def npm_packages(runtime: Path | None, tell: Callable[[str], None]) -> tuple[Path, Path | None]:
    """Return the folder of Pyodide, and the node_modules that holds CodeMirror if one can be had."""
    if runtime is None:
        libraries = _install(tell)
        return _checked(libraries / "pyodide"), libraries
    runtime = _checked(runtime)
    if all(_version(runtime.parent / name) == version for name, version in _VERSIONS.items()):
        return runtime, runtime.parent
    try:
        return runtime, _install(tell)
    except InputError:
        tell("the page has a plain editor, since CodeMirror could not be installed with npm")
        return runtime, None


def packed_runtime(runtime: Path) -> bytes:
    """Pack Pyodide, less its standard library and its list of the packages that it could download."""
    files = {name: (runtime / name).read_bytes() for name in _RUNTIME_SUMS if name != STANDARD_LIBRARY}
    lock = json.loads((runtime / _LOCK).read_bytes()) | {"packages": {}}
    return pack({**files, _LOCK: json.dumps(lock).encode()})


def numpy_files(tell: Callable[[str], None]) -> dict[str, bytes]:
    """Return the files of a numpy that suits the runtime, or none if pip cannot get it."""

    def download(folder: Path) -> None:
        tell("downloading numpy for the browser")
        (folder / "wanted.txt").write_text(_NUMPY, encoding="utf-8")
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--retries=0", "-r", "wanted.txt"]
        run("download numpy with pip", [*pip, *_FOR_THE_RUNTIME], folder)

    try:
        folder = cached("numpy", [_NUMPY.encode()], download)
    except InputError as error:
        tell(str(error))
        return {}
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        wanted = (name for name in wheel.namelist() if name.endswith((".py", ".so", "LICENSE.txt")))
        return {name: wheel.read(name) for name in wanted if "/tests/" not in name}


def _install(tell: Callable[[str], None]) -> Path:
    def install(folder: Path) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise InputError(
                f"building the page needs Pyodide {_VERSIONS['pyodide']}. Install Node.js, so that npm is on "
                "the path; or unpack that version of the npm package pyodide, and name it with --runtime"
            )
        tell("installing Pyodide and CodeMirror with npm")
        for manifest in _MANIFESTS:
            shutil.copy(manifest, folder)
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
        run("install Pyodide and CodeMirror with npm", [npm, "ci", *quietly], folder)

    return cached("npm", map(Path.read_bytes, _MANIFESTS), install) / "node_modules"


def _version(package: Path) -> str | None:
    try:
        return str(json.loads((package / "package.json").read_bytes())["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _checked(runtime: Path) -> Path:
    wanted, found = _VERSIONS["pyodide"], _version(runtime)
    if found is None:
        raise InputError(
            f"{runtime} is not an unpacked copy of the npm package pyodide: it has no package.json"
        )
    if found != wanted:
        raise InputError(f"the page needs version {wanted} of pyodide, and {runtime} is version {found}")
    for name, checksum in _RUNTIME_SUMS.items():
        if hashlib.sha256((runtime / name).read_bytes()).hexdigest() != checksum:
            raise InputError(f"{runtime / name} is not the file of pyodide {wanted}: its checksum differs")
    return runtime.resolve()
