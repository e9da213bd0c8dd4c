import subprocess
import sys

from tests.support import ROOT

SCRIPT = """
import importlib, pkgutil, sys, emu.session
for module in pkgutil.iter_modules(emu.session.__path__, "emu.session."):
    importlib.import_module(module.name)
print(*sorted({"pygame", "numpy", "PIL", "emu.ui", "emu.session.session"} & set(sys.modules)))
"""


def test_a_session_loads_no_front_end_and_no_picture_library():
    loaded = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert loaded.stdout.split() == ["emu.session.session"]
