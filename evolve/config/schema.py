"""Every key of a run config, with its default and its range."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
    model_validator,
)

from engine.errors import InvalidValue
from evolve.brief import Brief
from evolve.genome import canonical, rules_of
from evolve.judge.budget import Budget
from evolve.judge.metric import Metric
from evolve.judge.metrics import METRICS
from evolve.judge.playtest import Standard
from evolve.plug_ins.algorithm import Algorithm
from evolve.plug_ins.descriptor import Descriptor
from evolve.plug_ins.kinds import PlugIn, kind_of, of_kind
from evolve.variation import Constraints, Operator, Variation
from evolve.variation.constraints import check_frozen, check_ludeme
from evolve.variation.toolbox import BUILT_IN, OPERATOR_NAMES
from ludemes.analysis import Mechanisms
from ludemes.errors import LudemeError, did_you_mean
from ludemes.variation import CROSSOVERS, MUTATIONS, TuningKind

Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, le=10**6, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=1, le=10**9)]


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Paths = Annotated[list[str], BeforeValidator(_listed)]


class TomlTable(BaseModel):
    """A TOML table in which an unknown key or a value of the wrong type is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


def _require_order(low_key: str, low: float | None, high_key: str, high: float | None) -> None:
    if low is not None and high is not None and low > high:
        raise ValueError(
            f"{low_key} ({low:.10g}) is above {high_key} ({high:.10g}): lower the one or raise the other"
        )


DESCRIPTORS = (*Mechanisms._fields, "tiling", *METRICS)
ALGORITHM_KEYS: dict[str, dict[str, object]] = {
    "map-elites": {"only_elites": True, "tunings": 2},
    "ludi": {"population": 200},
    "nsga2": {"population": 60, "objectives": ["fitness", "depth", "size"]},
    "unselected": {},
}
"""The keys that each algorithm uses, with their defaults."""


class Search(TomlTable):
    """How parents and finalists are chosen. A key that the algorithm does not use is None."""

    algorithm: str = "map-elites"
    descriptors: list[str] = ["play", "capture", "win", "tiling"]
    objectives: list[str] | None = None
    population: Annotated[int, Field(ge=4, le=10_000)] | None = None
    lookahead: Annotated[int, Field(ge=1, le=100_000)] = 96
    shortlist: Annotated[float, Field(ge=0.01, le=1, allow_inf_nan=False)] = 1.0
    only_elites: bool | None = None
    tunings: Annotated[int, Field(ge=0, le=100)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        algorithm = given.get("algorithm", cls.model_fields["algorithm"].default)
        return ALGORITHM_KEYS.get(str(algorithm), {}) | given

    @model_validator(mode="after")
    def _check(self) -> Self:
        for key in dict.fromkeys(key for keys in ALGORITHM_KEYS.values() for key in keys):
            users = [name for name, keys in ALGORITHM_KEYS.items() if key in keys]
            if getattr(self, key) is not None and self.algorithm not in users:
                raise ValueError(
                    f"{key} is for {' and '.join(users)}, and the algorithm is {self.algorithm}: "
                    "remove the key, or change search.algorithm"
                )
        return self

    def require_known_names(self, plug_ins: Sequence[PlugIn]) -> None:
        metrics, descriptors, algorithms = (_names(cls, plug_ins) for cls in (Metric, Descriptor, Algorithm))
        _require_known("[search] algorithm", self.algorithm, [*ALGORITHM_KEYS, *algorithms])
        _require_names("[search] descriptors", self.descriptors, (*DESCRIPTORS, *metrics, *descriptors), 1)
        _require_names("[search] objectives", self.objectives, ("fitness", *METRICS, *metrics), 2)
        if idle := [name for name in algorithms if name != self.algorithm]:
            raise ValueError(
                f'the algorithm {idle[0]} is plugged in, and search.algorithm is "{self.algorithm}": '
                "set that key, or take the plug-in out"
            )


def _names(cls: type[PlugIn], plug_ins: Sequence[PlugIn]) -> list[str]:
    return [each.name for each in of_kind(cls, plug_ins)]


def _require_known(key: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        hint = did_you_mean(name, known) or f"choose from {', '.join(known)}"
        raise ValueError(f'{key} cannot be "{name}": {hint}')


def _require_names(key: str, names: Sequence[str] | None, known: Sequence[str], least: int) -> None:
    for name in names or ():
        _require_known(key, name, known)
    if names is not None and len(set(names)) < max(least, len(names)):
        raise ValueError(f"{key} must name at least {least} of these, each once: {', '.join(known)}")


class Breeding(TomlTable):
    """How offspring are made from their parents."""

    crossover: Share = 0.6
    mutations: Annotated[float, Field(ge=0, le=100)] = 1.0
    max_size: Count = 120
    max_depth: Annotated[int, Field(ge=1, le=100)] = 16
    min_sites: Count = 16
    max_sites: Count = 100
    beyond_ludii: bool = False
    link_repeats: bool = True
    frozen: list[Annotated[str, AfterValidator(check_frozen)]] = []
    required: list[Annotated[str, AfterValidator(check_ludeme)]] = []
    forbidden: list[Annotated[str, AfterValidator(check_ludeme)]] = []
    weights: dict[str, Amount] = {}

    @property
    def constraints(self) -> Constraints:
        return Constraints(tuple(self.frozen), tuple(self.required), tuple(self.forbidden))

    @property
    def settings(self) -> Variation:
        """Without the user's own operators."""
        plain = self.model_dump(exclude={"frozen", "required", "forbidden", "weights"})
        weights = {name: factor for name, factor in self.weights.items() if name in OPERATOR_NAMES}
        return Variation(**plain, constraints=self.constraints, weights=weights)

    def require_known_names(self, plug_ins: Sequence[PlugIn]) -> None:
        own = {each.name: each.weight for each in of_kind(Operator, plug_ins)}
        for name in self.weights:
            _require_known("a key of variation.weights", name, [*OPERATOR_NAMES, *own])
        declared = dict.fromkeys([*MUTATIONS, *CROSSOVERS], self.weights.get(BUILT_IN, 1))
        if not any(weight * self.weights.get(name, 1) for name, weight in (declared | own).items()):
            raise ValueError("variation.weights leaves no operator: give at least one a weight above 0")

    @model_validator(mode="after")
    def _check(self) -> Self:
        _require_order("min_sites", self.min_sites, "max_sites", self.max_sites)
        if both := self.constraints.contradictions():
            raise ValueError(f"{both[0]} is both required and forbidden: take it out of one list")
        return self


def _in_order(ends: list[float]) -> list[float]:
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError(f"must be [low, high], such as [20, 40], not {ends}")
    return ends


def _table(name: str, fields: Mapping[str, tuple[object, object]]) -> Any:
    definitions: dict[str, Any] = dict(fields)
    return create_model(name, __base__=TomlTable, __module__=__name__, **definitions)


def _limits(metric: Metric) -> dict[str, tuple[object, object]]:
    amount = Amount if metric.proportional else Share
    return {
        f"min_{metric.name}": (amount | None, metric.least),
        f"max_{metric.name}": (amount | None, metric.most),
    }


Target = Annotated[list[Amount], AfterValidator(_in_order)]
Weights = _table("Weights", {name: (Amount, metric.weight) for name, metric in METRICS.items()})
Targets = _table("Targets", {name: (Target, list(metric.target)) for name, metric in METRICS.items()})
Limits = _table(
    "Limits", {key: field for metric in METRICS.values() for key, field in _limits(metric).items()}
)


class Judging(TomlTable):
    """The part of a config that decides a verdict: all that a worker needs."""

    playtest: Budget = Budget()
    weights: Weights = Weights()  # type: ignore[valid-type]
    targets: Targets = Targets()  # type: ignore[valid-type]
    limits: Limits = Limits()  # type: ignore[valid-type]

    @property
    def judging(self) -> Judging:
        """Without the keys that a larger config adds."""
        return Judging(**{key: getattr(self, key) for key in Judging.model_fields})

    def metrics(self, extra: Sequence[Metric] = ()) -> list[Metric]:
        """The built-in metrics as this config sets them, and then the user's own."""
        names = [*METRICS, "fitness", *(metric.name for metric in extra)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InvalidValue(f"there is already a metric called {repeated[0]}: choose another name")
        return [*map(self._configured, METRICS.values()), *extra]

    def standard(self, extra: Sequence[Metric] = ()) -> Standard:
        return Standard(self.playtest, self.metrics(extra))

    def _configured(self, metric: Metric) -> Metric:
        name = metric.name
        low, high = getattr(self.targets, name)
        least, most = getattr(self.limits, f"min_{name}"), getattr(self.limits, f"max_{name}")
        return replace(metric, target=(low, high), weight=getattr(self.weights, name), least=least, most=most)

    @model_validator(mode="after")
    def _check(self) -> Self:
        metrics = self.metrics()
        if not any(metric.weight for metric in metrics):
            raise ValueError("every weight is 0: give at least one metric a say in fitness")
        for metric in metrics:
            name, least = metric.name, metric.least
            _require_order(f"limits.min_{name}", least, f"limits.max_{name}", metric.most)
            if name == "duration":
                _require_order("limits.min_duration", least, "playtest.max_plies", self.playtest.max_plies)
            if not metric.proportional and metric.target[1] > 1:
                raise ValueError(f"targets.{name} must lie between 0 and 1, as the metric does")
        return self


class Stop(TomlTable):
    """What ends a run before it has all its offspring."""

    minutes: Annotated[float, Field(gt=0, le=10**9, allow_inf_nan=False)] | None = None
    plateau: Count | None = None


def _readable(text: str) -> str:
    try:
        return canonical(rules_of(text))
    except LudemeError as error:
        raise ValueError(f"must be the text of a game, with no define: {error.message}") from None


class Opinion(TomlTable):
    """How much the designer likes one game."""

    name: str = ""
    rating: Annotated[int, Field(ge=1, le=5)]
    rules: Annotated[str, AfterValidator(_readable)]


def _plug_in_entry(entry: str) -> str:
    place, colon, name = entry.rpartition(":")
    is_place = place.endswith(".py") or all(map(str.isidentifier, place.split(".")))
    if not name.isidentifier() or (colon and not is_place):
        raise ValueError(f'has "{entry}": write a file or a module and a variable, as in "mine.py:shorten"')
    return entry


PlugInEntries = Annotated[list[Annotated[str, AfterValidator(_plug_in_entry)]], BeforeValidator(_listed)]
_BUILT_IN_NAMES: dict[type[PlugIn], Collection[str]] = {
    Descriptor: DESCRIPTORS,
    Operator: (*OPERATOR_NAMES, *(kind.value for kind in TuningKind)),
    Algorithm: ALGORITHM_KEYS,
}


class Config(Judging):
    """A whole run."""

    seed_games: Annotated[Paths, Field(min_length=1)] = []
    """Empty only with a brief, until the shipped seeds that suit it are chosen."""
    defines: Paths = []
    known_games: Paths = []
    shipped_games: bool = True
    plug_ins: PlugInEntries = []
    """A name with no file or module stands for one that is passed from Python."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    offspring: Count = 500
    workers: Annotated[int, Field(ge=1, le=1024)] | None = None
    scheduler: Annotated[str, Field(min_length=1)] | None = None
    stop: Stop = Stop()
    search: Search = Search()
    variation: Breeding = Breeding()
    brief: Brief = Brief()
    taste: list[Opinion] = []

    @property
    def constraints(self) -> Constraints:
        """Those of `[variation]` and of `[brief]`."""
        return replace(self.variation.constraints, brief=self.brief)

    @property
    def variation_settings(self) -> Variation:
        return replace(self.variation.settings, constraints=self.constraints, library=self.shipped_games)

    def variation_with(self, plug_ins: Sequence[PlugIn]) -> Variation:
        own = of_kind(Operator, plug_ins)
        names = [*OPERATOR_NAMES, *(each.name for each in own)]
        weights = {name: factor for name, factor in self.variation.weights.items() if name in names}
        return replace(self.variation_settings, operators=own, weights=weights)

    def require_known_names(self, plug_ins: Sequence[PlugIn]) -> None:
        """Raises ValueError unless each name in the config means one thing."""
        for cls, names in _BUILT_IN_NAMES.items():
            if taken := [each for each in of_kind(cls, plug_ins) if each.name in names]:
                raise ValueError(
                    f"there is a built-in {kind_of(taken[0]).word} called {taken[0].name}: choose another name"
                )
        self.search.require_known_names(plug_ins)
        self.variation.require_known_names(plug_ins)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        """With plug-ins, that waits until they are loaded: a config must be readable without running them."""
        if not self.plug_ins:
            self.require_known_names(())
        return self

    @model_validator(mode="before")
    @classmethod
    def _aimed_at_the_brief(cls, given: Any) -> Any:
        """The length that the brief asks for also scores best, unless `targets.duration` says otherwise."""
        with suppress(ValidationError, LookupError, TypeError):  # Such a fault is reported with its own key.
            if plies := Brief.model_validate(given["brief"]).plies:
                return given | {"targets": {"duration": plies} | given.get("targets", {})}
        return given

    @model_validator(mode="after")
    def _check_brief(self) -> Self:
        if not self.seed_games and not self.brief.is_given:
            raise ValueError(
                'seed_games is missing. Add it above the first [table], such as seed_games = ["../seeds"], '
                "or write a [brief]"
            )
        if plies := self.brief.plies:
            duration = next(metric for metric in self.metrics() if metric.name == "duration")
            key = "the moves in brief.minutes"
            _require_order("limits.min_duration", duration.least, key, plies[1])
            _require_order(key, plies[0], "limits.max_duration", duration.most)
            _require_order(key, plies[0], "playtest.max_plies", self.playtest.max_plies)
        return self
