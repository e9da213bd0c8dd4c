"""Turns the kernel into machine code once, and afterwards loads that from a cache.

numba has a cache of its own, but importing numba to read it takes longer than most programs run. llvmlite,
which comes with numba, loads an object file in a tenth of the time.
"""

import ctypes
import os
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite  # type: ignore[import-untyped]
from llvmlite import binding as llvm

from emu.errors import InputError
from emu.host.files import write_whole

_ENTRY = "run_6502"
_HERE = Path(__file__).parent
_SOURCES = (
    _HERE / "kernel.py",
    _HERE / "slots.py",
    _HERE / "native.py",
    _HERE.parent / "hardware" / "bus.py",
    _HERE.parent / "hardware" / "scanner.py",
)
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 4)


@cache
def load_kernel() -> Callable[..., int]:
    """Return `kernel.run`, compiled."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    paths = [folder / _cache_name() for folder in cache_folders()]
    code = cached_code()
    if code is None:
        print("Compiling the fast 6502 core. This is done once, and takes some seconds.", file=sys.stderr)
        code = _compile()
        if not any(_write_cache(path, code) for path in paths):
            print(f"Could not keep it in {paths[-1].parent}; set XDG_CACHE_HOME.", file=sys.stderr)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function: Any = _PROTOTYPE(engine.get_function_address(_ENTRY))
    function.engine = engine  # which owns the code
    return function  # type: ignore[no-any-return]


def cached_code() -> bytes | None:
    """Return the kernel as it was compiled earlier, if it was."""
    return next(filter(None, (_read_cache(folder / _cache_name()) for folder in cache_folders())), None)


def cache_folders() -> list[Path]:
    """List where the cache may be: beside the package or, if that is read-only, in the user's folder."""
    users = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return [_HERE / "__pycache__", Path(os.path.expanduser(users), "undercut")]  # noqa: PTH111 (never raises)


def _cache_name() -> str:
    sources = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES))
    return f"kernel-{sources:08x}-{llvmlite.__version__}-{llvm.get_process_triple()}.bin"


def _checksum(code: bytes) -> bytes:
    return zlib.crc32(code).to_bytes(4)


def _read_cache(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    return data[4:] if data[4:] and data[:4] == _checksum(data[4:]) else None


def _write_cache(path: Path, code: bytes) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _checksum(code) + code)
    except (OSError, InputError):
        return False
    return True


def _target() -> Any:
    """Choose any processor of this family, so that machines may share a cache."""
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(opt=3, jit=True)


def _compile() -> bytes:
    try:
        from emu.cpu.kernel import compile_run

        compiled = compile_run()
    except Exception as error:  # numba may not suit this numpy, or may have been switched off
        raise InputError(f"numba cannot compile it: {error!r:.200}") from error
    module = llvm.parse_assembly(compiled.inspect_llvm())
    if any(
        function.is_declaration and not function.name.startswith("llvm.") for function in module.functions
    ):
        raise InputError("numba did not optimise it fully; unset any NUMBA_ variables")
    module.get_function(compiled.native_name).name = _ENTRY
    return bytes(_target().emit_object(module))
