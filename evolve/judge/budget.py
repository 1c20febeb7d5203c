"""How much play a game gets: the `[playtest]` table of a config."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field


class Budget(BaseModel):
    """Games are counted and fuel is metered, so no verdict depends on the clock."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    random_games: Annotated[int, Field(ge=10, le=100_000)] = 200
    games: Annotated[int, Field(ge=8, le=100_000)] = 48
    final_games: Annotated[int, Field(ge=8, le=100_000)] = 48
    iterations: Annotated[int, Field(ge=16, le=1_000_000)] = 400
    deep_iterations: Annotated[int, Field(ge=16, le=1_000_000)] = 4000
    deep_games: Annotated[int, Field(ge=4, le=100_000)] = 16
    final_effort: Annotated[float, Field(ge=1, le=10, allow_inf_nan=False)] = 1.25
    max_plies: Annotated[int, Field(ge=1, le=10_000)] = 1000
    max_fuel: Annotated[int, Field(ge=1, le=10**9)] = 10_000_000
    search_fuel: Annotated[int, Field(ge=1, le=10**15)] = 150_000_000
    max_search_fuel: Annotated[int, Field(ge=1, le=10**15)] = 300_000_000
    contest_fuel: Annotated[int, Field(ge=1, le=10**15)] = 10_000_000_000
    attack_fuel: Annotated[int, Field(ge=0, le=10**15)] = 20_000_000_000
    total_fuel: Annotated[int, Field(ge=10**6, le=10**18)] = 250_000_000_000
    margin: Annotated[float, Field(ge=0, le=10, allow_inf_nan=False)] = 1.0
