"""Loads a user's own player class, named as FILE.py, FILE.py:CLASS or MODULE:CLASS."""

import inspect
import sys
import sysconfig
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType

from emu.errors import InputError
from pyundercut.games import PlayerFactory

# A player that calls sys.exit() has crashed too.
CRASHES = (Exception, SystemExit)


def load_class(source: str, name: str) -> PlayerFactory:
    """The class `name` in a file or module. With no name, the one player class that it defines."""
    if source.endswith(".py") and not Path(source).is_file():
        raise InputError(f"there is no file {source}")
    try:
        module = _run_file(Path(source)) if source.endswith(".py") else _import(source)
    except CRASHES as error:
        raise InputError(f"cannot load {source}: {describe_crash(error)}") from error
    if name and not hasattr(module, name):
        raise InputError(f"{source} has no class {name}")
    player: type = getattr(module, name) if name else _only_player(module, source)
    if not _is_player(player):
        raise InputError(f"{name} in {source} is not a class with methods choose() and observe(mine, theirs)")
    if inspect.signature(player).parameters:
        return player
    return lambda game, rng: player()


def describe_crash(error: BaseException) -> str:
    """An exception in one line, with the last place in the user's own code that it passed."""
    if isinstance(error, InputError):
        return str(error)
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    libraries = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
    not_theirs = [Path(__file__).parent, *libraries]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if path.is_file() and not any(map(path.is_relative_to, not_theirs)):
            return f"{summary} ({path.name}, line {frame.lineno})"
    return summary


def _run_file(path: Path) -> ModuleType:
    module = ModuleType(f"undercut_player_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    _search_in(path.parent)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _import(name: str) -> ModuleType:
    _search_in(Path.cwd())
    return import_module(name)


def _search_in(folder: Path) -> None:
    if (entry := str(folder.resolve())) not in sys.path:
        sys.path.append(entry)


def _is_player(value: object) -> bool:
    return isinstance(value, type) and hasattr(value, "choose") and hasattr(value, "observe")


def _only_player(module: ModuleType, source: str) -> type:
    players: list[type] = [
        value for value in vars(module).values() if _is_player(value) and value.__module__ == module.__name__
    ]
    if not players:
        raise InputError(f"{source} defines no class with methods choose() and observe(mine, theirs)")
    if len(players) > 1:
        choices = " or ".join(f"{source}:{player.__name__}" for player in players)
        raise InputError(f"{source} defines several players: write {choices}")
    return players[0]
