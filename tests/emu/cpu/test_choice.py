"""Choosing a core, and compiling the fast one only once."""

import subprocess
import sys

import pytest

import emu.cpu
from emu import InputError
from emu.cpu import make_cpu
from emu.cpu.core import Registers
from emu.cpu.reference import ReferenceCpu
from emu.hardware.bus import Bus


@pytest.fixture
def native():
    """The loader, with nothing loaded."""
    pytest.importorskip("numba")
    from emu.cpu import native

    native.load_kernel()
    native.load_kernel.cache_clear()
    yield native
    native.load_kernel.cache_clear()


def test_an_unknown_core_is_refused():
    with pytest.raises(InputError, match="py65 or fast"):
        make_cpu(Bus(), "z80")


def test_without_numba_the_default_is_py65_and_fast_says_what_it_needs(monkeypatch):
    monkeypatch.setattr(emu.cpu, "_numba_is_installed", lambda: False)
    assert isinstance(make_cpu(Bus(), None), ReferenceCpu)
    with pytest.raises(InputError, match="needs numba"):
        make_cpu(Bus(), "fast")


def test_a_broken_numba_leaves_py65_and_a_note(native, monkeypatch, tmp_path):
    monkeypatch.setattr(native, "cache_folders", lambda: [tmp_path])
    monkeypatch.setitem(sys.modules, "emu.cpu.kernel", None)
    bus = Bus()
    assert isinstance(make_cpu(bus, None), ReferenceCpu)
    assert "numba cannot compile" in bus.transcript.take_notes()[0]
    with pytest.raises(InputError, match="numba cannot compile"):
        make_cpu(bus, "fast")


def test_once_compiled_the_fast_core_is_the_default_and_loads_without_numba(native):
    script = (
        "import sys; from emu.hardware.bus import Bus; from emu.cpu import make_cpu;"
        "print(type(make_cpu(Bus(), None)).__name__, {'numba', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("FastCpu set()\n", "")


def test_the_code_is_kept_in_the_first_folder_that_takes_it_and_mended_if_damaged(
    native, monkeypatch, tmp_path, capsys
):
    caches = (native._read_cache(folder / native._cache_name()) for folder in native.cache_folders())
    code = next(filter(None, caches), None) or native._compile()
    (tmp_path / "file").touch()
    monkeypatch.setattr(
        native, "cache_folders", lambda: [tmp_path / "file" / "unwritable", tmp_path / "mine"]
    )
    monkeypatch.setattr(native, "_compile", lambda: code)

    def had_to_compile():
        native.load_kernel.cache_clear()
        capsys.readouterr()
        cpu = make_cpu(Bus(), "fast")
        assert cpu.step() and cpu.registers != Registers()
        return "Compiling" in capsys.readouterr().err

    assert had_to_compile()
    assert not had_to_compile()
    (kept,) = (tmp_path / "mine").iterdir()
    kept.write_bytes(kept.read_bytes()[:-100])
    assert had_to_compile()
    assert not had_to_compile()
