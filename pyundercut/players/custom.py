"""Loads a user's own player class, named as FILE.py, FILE.py:CLASS or MODULE:CLASS."""

import inspect
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import NamedTuple

import emu
from emu import InputError
from pyundercut.games import Game, Player

# A player that calls sys.exit() has crashed too.
CRASHES = (Exception, SystemExit)
_CATCH_ALLS = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


class Offer(NamedTuple):
    """An offer holds everything that a user's constructor may ask for."""

    game: Game
    rng: Random
    seed: int | None  # one that Applesoft takes, so that a subclass of the port needs no constructor


def load_class(source: str, name: str) -> Callable[[Offer], Player]:
    """Load the class `name` from a file or module. With no name, load its only player class."""
    if source.endswith(".py") and not Path(source).is_file():
        raise InputError(f"there is no file {source}")
    try:
        with redirect_stdout(sys.stderr):  # what it prints must stay out of the results
            module = _run_file(Path(source)) if source.endswith(".py") else _import(source)
    except CRASHES as error:
        raise InputError(f"cannot load {source}: {describe_crash(error)}") from error
    if name and not hasattr(module, name):
        raise InputError(f"{source} has no class {name}")
    player: type = getattr(module, name) if name else _only_player(module, source)
    if not _is_player(player):
        raise InputError(f"{name} in {source} is not a class with methods choose() and observe(mine, theirs)")
    wanted = _arguments_wanted(player, source)
    return lambda offer: player(**{argument: getattr(offer, argument) for argument in wanted})


def _arguments_wanted(player: type, source: str) -> list[str]:
    """List the parts of an offer that the constructor names. Its other options keep their defaults."""
    try:
        parameters = inspect.signature(player).parameters
    except ValueError:  # it inherits the constructor of a built-in type
        return []
    wanted = []
    for name, parameter in parameters.items():
        if name in Offer._fields:
            wanted.append(name)
        elif parameter.default is parameter.empty and parameter.kind not in _CATCH_ALLS:
            raise InputError(
                f"{player.__name__} in {source} needs an argument {name!r}: give it a default, "
                f"since a player is offered only {', '.join(Offer._fields)}"
            )
    return wanted


def describe_crash(error: BaseException) -> str:
    """Describe an exception in one line, with the last place in the user's own code that it passed."""
    if isinstance(error, InputError):
        return str(error)
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    libraries = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
    not_theirs = [Path(__file__).parent.parent, Path(emu.__file__).parent, *libraries]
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
