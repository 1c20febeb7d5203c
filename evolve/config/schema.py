"""Every key of a run config, with its default and its range."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=1, le=10**9)]
Paths = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Table(BaseModel):
    """A TOML table in which an unknown key or a value of the wrong type is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    def _require_order(self, low: str, high: str) -> None:
        if getattr(self, low) > getattr(self, high):
            raise ValueError(
                f"{low} ({getattr(self, low)}) is above {high} ({getattr(self, high)}): lower the one "
                "or raise the other"
            )


class Search(Table):
    """How parents are chosen."""

    family_size: Count = 8
    tournament: Annotated[int, Field(ge=1, le=1000)] = 2
    lookahead: Annotated[int, Field(ge=1, le=100_000)] = 96


class Breeding(Table):
    """How offspring are made from their parents."""

    crossover: Share = 0.6
    mutations: Annotated[float, Field(ge=0, le=100)] = 1.0
    max_size: Count = 120
    max_depth: Annotated[int, Field(ge=1, le=100)] = 16
    min_sites: Count = 16
    max_sites: Count = 100
    beyond_ludii: bool = False
    link_repeats: bool = True

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._require_order("min_sites", "max_sites")
        return self


class Playtest(Table):
    """How much play a game gets."""

    random_games: Annotated[int, Field(ge=10, le=100_000)] = 400
    games: Annotated[int, Field(ge=8, le=100_000)] = 48
    iterations: Annotated[int, Field(ge=16, le=1_000_000)] = 500
    deep_iterations: Annotated[int, Field(ge=16, le=1_000_000)] = 3000
    max_plies: Annotated[int, Field(ge=1, le=10_000)] = 300
    max_fuel: Annotated[int, Field(ge=1, le=10**9)] = 5_000_000
    search_fuel: Annotated[int, Field(ge=1, le=10**15)] = 4_000_000_000
    preferred_plies: Count = 30


class Limits(Table):
    """What a game must meet to be viable."""

    min_completion: Share = 0.9
    min_decisions: Share = 0.6
    min_branching: Annotated[float, Field(ge=1, le=10**6)] = 3.0
    min_plies: Count = 10
    min_balance: Share = 0.5
    max_drawishness: Share = 0.3
    min_skill: Share = 0.7
    min_depth: Share = 0.5


class Judging(Table):
    """The part of a config that decides a verdict: all that a worker needs."""

    playtest: Playtest = Playtest()
    limits: Limits = Limits()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.limits.min_plies > self.playtest.max_plies:
            raise ValueError(
                f"limits.min_plies ({self.limits.min_plies}) is above playtest.max_plies "
                f"({self.playtest.max_plies}): lower the one or raise the other"
            )
        return self


class Config(Judging):
    """A whole run."""

    seed_games: Annotated[Paths, Field(min_length=1)]
    defines: Paths = []
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    offspring: Count = 500
    workers: Annotated[int, Field(ge=1, le=1024)] | None = None
    search: Search = Search()
    variation: Breeding = Breeding()

    @property
    def judging(self) -> Judging:
        return Judging(playtest=self.playtest, limits=self.limits)
