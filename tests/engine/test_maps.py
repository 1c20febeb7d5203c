"""The docstrings that lead a newcomer round the engine stay true."""

import importlib
import pkgutil
import re

import pytest

MACHINE = ["", ".core", ".geometry", ".history", ".pieces", ".play", ".sites", ".state"]


@pytest.mark.parametrize(
    "name",
    [
        "",
        ".agents",
        ".board",
        ".board.drawing",
        ".drawing",
        ".ir",
        ".optimiser",
        ".wasm",
        *(".machine" + part for part in MACHINE),
    ],
)
def test_a_packages_docstring_names_its_modules_and_no_others(name):
    package = importlib.import_module("engine" + name)
    modules = {module.name for module in pkgutil.iter_modules(package.__path__)}
    assert set(re.findall(r"`(\w+)`", package.__doc__)) == modules
