"""What can go wrong with a run, as opposed to a game."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from engine.errors import InvalidType, InvalidValue, LudogenError

_ROOT = Path(__file__).parents[1]
_OURS = tuple(_ROOT / package for package in ("engine", "ludemes", "evolve", "ludogen"))


class RunError(LudogenError):
    """A config, seed or folder that cannot be used. The message names the cause and the remedy.

    Examples:
        >>> import evolve
        >>> try:
        ...     evolve.records("seeds")
        ... except evolve.RunError as error:
        ...     print(error)
        seeds holds no run.db. Name the output folder of a run, such as runs/quickstart-001.
    """


class WriteError(RunError, OSError):
    """A run's folder cannot be written, as on a full disk. The run can be resumed once that is mended."""


class DamagedStore(RunError):
    """A run's database is cut short or garbled."""

    @classmethod
    def at(cls, path: Path, cause: object) -> Self:
        return cls(f"{path} is damaged: {cause}. Restore it from a copy, or start again in a new folder.")


class PlugInError(RunError):
    """A user's own operator, descriptor or algorithm has raised. It stops a run, even from inside a worker."""

    plug_in = ""
    """Its name."""


@contextmanager
def blaming(kind: str, name: str) -> Iterator[None]:
    """For a call of a plug-in."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        fault = PlugInError(f"the {kind} {name} failed: {cause_of(error)}")
        fault.plug_in = name
        raise fault from error


def cause_of(error: BaseException) -> str:
    """An error in a user's code, with the line of theirs at which it began. A worker's traceback is never seen."""
    # Code that is sent to a worker loses the name of its file, but its module's variables keep it.
    lines = [
        (Path(frame.f_globals.get("__file__") or frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    theirs = [(file, line) for file, line in lines if _is_theirs(file)]
    places = [f" (at {file.name}:{line})" for file, line in theirs if file == theirs[0][0]]
    return f"{type(error).__name__}: {error}{places[-1] if places else ''}"


def _is_theirs(file: Path) -> bool:
    is_plumbing = file.parent.name in ("click", "importlib") or file.name.startswith("<frozen")
    return not is_plumbing and not any(map(file.is_relative_to, _OURS))


def require_plug_in(kind: str, name: object, function: object) -> None:
    if not isinstance(name, str) or not name.isidentifier():
        raise InvalidValue(f"the name of the {kind} must be a word such as 'my_{kind}', not {name!r}")
    if not callable(function):
        raise InvalidType(f"the {kind} {name} needs a function, not {function!r}")


def naming(file: str, error: Exception | str) -> str:
    """An error's message, led by the file's name unless it already gives it."""
    return str(error) if file in str(error) else f"{file}: {error}"
