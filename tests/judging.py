"""Settings for the tests that need some verdict and not a sound one. A test adds to them what it depends on."""

import json

from evolve.config.schema import Judging
from evolve.config.settings import apply

BRIEF = {
    "playtest.games": 8,
    "playtest.final_games": 8,
    "playtest.iterations": 16,
    "playtest.deep_iterations": 16,
    "playtest.contest_fuel": 20_000_000,
    "playtest.attack_fuel": 0,
    "playtest.total_fuel": 5_000_000_000,
    "playtest.margin": 0,
}
"""The least play that gives every metric. It has next to no contest, and neither attacks nor strong play."""
LENIENT = {"limits.min_balance": 0, "limits.min_skill": 0, "limits.min_depth": 0, "limits.min_duration": 4}
"""Limits that so little play cannot miss by bad luck."""


def brief(**playtest):
    """`BRIEF`, with other values for these keys of `[playtest]`."""
    return BRIEF | {f"playtest.{key}": value for key, value in playtest.items()}


def as_toml(settings):
    """Lines for the top of a config, before any table."""
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())


def as_flags(settings):
    return [word for line in as_toml(settings).splitlines() for word in ("--set", line)]


def as_judging(settings):
    return Judging.model_validate(apply(settings, {}))
