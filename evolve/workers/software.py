"""The software that a run's results depend on."""

from __future__ import annotations

import hashlib
import json
import platform
from functools import cache
from importlib.metadata import distributions, version
from pathlib import Path

_PACKAGES = ("engine", "ludemes", "evolve", "ludogen")


def versions() -> dict[str, str]:
    """Two commits can share a version number, so ludogen's has a hash of its code as a local label."""
    root, code = Path(__file__).parents[2], hashlib.blake2b(digest_size=4)
    files = [file for package in _PACKAGES for file in (root / package).rglob("*.py")]
    for file in sorted(files, key=Path.as_posix):
        code.update(file.read_bytes().replace(b"\r\n", b"\n"))
    # Verdicts on speed depend on the generated code and on how wasmtime counts its fuel.
    libraries = {package: version(package) for package in ("wasmtime", "deap")}
    return {"ludogen": f"{version('ludogen')}+{code.hexdigest()}", **libraries}


@cache
def environment() -> str:
    """As JSON, the Python and every package that is installed, since a plug-in may use any of them."""
    packages = {
        data["Name"]: data["Version"]
        for data in (each.metadata for each in distributions())
        if "Name" in data
    }
    python = f"{platform.python_implementation()} {platform.python_version()}"
    system = f"{platform.system()} {platform.machine()}"
    return json.dumps({"python": python, "system": system, "packages": dict(sorted(packages.items()))})
