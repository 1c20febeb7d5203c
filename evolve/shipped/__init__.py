"""Where seeds/ and runs/ are: inside this package in a wheel (see setup.py), or at the top of a checkout."""

from __future__ import annotations

from pathlib import Path

from evolve.errors import RunError

_HERE = Path(__file__).parent


def seeds_folder() -> Path:
    return _home() / "seeds"


def seed_files() -> list[Path]:
    return sorted(seeds_folder().glob("*.lud"))


def quickstart() -> Path:
    return _home() / "runs" / "quickstart.toml"


def presets() -> dict[str, Path]:
    """The configs with a brief, by name."""
    return {
        file.stem.removeprefix("brief-"): file for file in sorted((_home() / "runs").glob("brief-*.toml"))
    }


def _home() -> Path:
    for folder in (_HERE, _HERE.parents[1]):
        if (folder / "seeds").is_dir() and (folder / "runs" / "quickstart.toml").is_file():
            return folder
    raise RunError("This copy of ludogen lacks seeds/ or runs/quickstart.toml. Install it again.")
