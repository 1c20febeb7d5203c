"""What can go wrong with a run, as opposed to a game."""

from pathlib import Path
from typing import Self

from engine.errors import LudogenError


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


def naming(file: str, error: Exception | str) -> str:
    """An error's message, led by the file's name unless it already gives it."""
    return str(error) if file in str(error) else f"{file}: {error}"
