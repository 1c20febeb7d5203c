"""One `except engine.LudogenError` catches whatever the packages raise on purpose."""

import importlib
import pkgutil

import pytest

import engine
import evolve
import ludemes
from engine.board import BoardError
from ludemes.testing import ContractViolation

PACKAGES = ("engine", "ludemes", "evolve", "ludogen")


def our_error_classes():
    for package in map(importlib.import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if found.name.endswith("__main__"):
                continue
            for value in vars(importlib.import_module(found.name)).values():
                if (
                    isinstance(value, type)
                    and issubclass(value, Exception)
                    and value.__module__ == found.name
                ):
                    yield value


def test_every_error_class_has_the_one_base():
    classes = set(our_error_classes())
    assert {ludemes.LudemeError, evolve.RunError, engine.PlayError} <= classes
    assert [cls for cls in classes if not issubclass(cls, engine.LudogenError)] == []


@pytest.mark.parametrize(
    ("ours", "built_in"),
    [(engine.IllegalMove, ValueError), (BoardError, ValueError), (ContractViolation, AssertionError)],
)
def test_a_documented_error_keeps_its_built_in_base(ours, built_in):
    assert issubclass(ours, built_in)
