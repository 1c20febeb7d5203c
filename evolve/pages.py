"""Finds what writes a result's page. That lies above this package, so it registers itself as an entry point."""

from collections.abc import Callable
from importlib.metadata import entry_points
from typing import Literal

from evolve.errors import RunError


def page_writer(kind: Literal["run", "reconstruction"]) -> Callable[..., object]:
    for point in entry_points(group="ludogen.pages", name=kind):
        writer: Callable[..., object] = point.load()
        return writer
    raise RunError("This installation of ludogen is older than its code. Install it again.")
