"""Nothing that ludogen or its extras install is under the GPL. The LGPL is allowed."""

import re
import tomllib
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
GPL = re.compile(r"(?<!L)GPL|GNU (Affero )?General Public", re.IGNORECASE)


def licences(requirements):
    """Of the installed packages that these bring in, by name."""
    found, seen, waiting = {}, set(), [(text, "") for text in requirements]
    while waiting:
        text, extra = waiting.pop()
        wanted = Requirement(text)
        if text in seen or (wanted.marker and not wanted.marker.evaluate({"extra": extra})):
            continue
        seen.add(text)
        with suppress(PackageNotFoundError):
            package = distribution(wanted.name)
            found[package.name] = licence_of(package.metadata)
            waiting += [(each, extra) for each in package.requires or () for extra in ("", *wanted.extras)]
    return found


def licence_of(metadata):
    """`License` may hold a whole text, which goes on to name other licences."""
    classifiers = [each for each in metadata.get_all("Classifier", []) if each.startswith("License")]
    title = metadata.get("License", "").strip().splitlines()[:1]
    return "; ".join([*metadata.get_all("License-Expression", []), *classifiers, *title])


def under_the_gpl(found):
    return [name for name, licence in found.items() if GPL.search(licence)]


@pytest.mark.slow
def test_no_requirement_is_under_the_gpl():
    extras = [each for extra in PROJECT["optional-dependencies"].values() for each in extra]
    # Our own installed metadata may be older than pyproject.toml.
    found = licences([each for each in PROJECT["dependencies"] + extras if not each.startswith("ludogen")])
    assert {"deap", "moocore", "wasmtime"} <= found.keys()
    assert under_the_gpl(found) == []


@pytest.mark.parametrize(
    ("declaration", "is_caught"),
    [
        ("License-Expression: GPL-3.0-or-later", True),
        ("License: AGPLv3", True),
        ("Classifier: License :: OSI Approved :: GNU General Public License v3 (GPLv3)", True),
        ("Classifier: License :: OSI Approved :: GNU Library or Lesser General Public License (LGPL)", False),
    ],
)
def test_the_gpl_is_found_behind_another_package(tmp_path, monkeypatch, declaration, is_caught):
    for name, field in (("outer", "Requires-Dist: inner; extra == 'more'"), ("inner", declaration)):
        (tmp_path / f"{name}-1.dist-info").mkdir()
        (tmp_path / f"{name}-1.dist-info/METADATA").write_text(f"Name: {name}\nVersion: 1\n{field}\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert under_the_gpl(licences(["outer[more]"])) == ["inner"] * is_caught
    assert under_the_gpl(licences(["outer"])) == []
