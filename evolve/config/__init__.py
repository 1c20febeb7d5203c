"""Run configs: what they may say, and how they are read and written."""

from evolve.config.files import load_config, load_defines, load_judging, to_toml
from evolve.config.schema import Breeding, Config, Judging, Limits, Search
from evolve.config.settings import Settings

__all__ = [
    "Breeding",
    "Config",
    "Judging",
    "Limits",
    "Search",
    "Settings",
    "load_config",
    "load_defines",
    "load_judging",
    "to_toml",
]
