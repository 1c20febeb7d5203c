"""Run configs: what they may say, and how they are read and written."""

from evolve.config.files import load_config, load_judging, to_toml
from evolve.config.schema import Breeding, Config, Judging, Limits, Playtest, Search

__all__ = [
    "Breeding",
    "Config",
    "Judging",
    "Limits",
    "Playtest",
    "Search",
    "load_config",
    "load_judging",
    "to_toml",
]
