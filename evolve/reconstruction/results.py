"""What a reconstruction finds. The files, the terminal and the report all read these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from evolve.history import CheckedClaim, Concepts, Nearness, Provenance
from ludemes.rules import GameRules

RENUMBERED = " (with other numbers)"


@dataclass(frozen=True)
class Donor:
    """A library game that has a filling in the same place."""

    name: str
    file: str
    weight: float
    """Its nearness to the incomplete game in place, time and rules, from 0 to 1."""
    nearness: Nearness
    provenance: Provenance


@dataclass(frozen=True)
class Alternative:
    """One way to fill a hole."""

    text: str
    """Ludii text on one line, as it stands in the completion. It is empty if the hole needs nothing."""
    donors: tuple[Donor, ...]
    """Nearest first. An alternative that the description itself lists has none."""
    probability: float
    """Its share of the playable completions, each weighted by how likely it is. A hole's shares add up to 1."""
    findings: tuple[CheckedClaim, ...]
    """The claims of the evidence that it meets, or that exclude it."""
    refigured: bool = False
    """Whether its donors have it with other numbers, which were changed to meet the evidence or a concept."""


@dataclass(frozen=True)
class Hole:
    """A gap in the description."""

    written: str
    """`[#]`, `[3..5]` or `[a | b]`, on one line."""
    where: str
    """The ludeme round it, abridged: `(piece "Disc" Each [#])`."""
    line: int | None
    alternatives: tuple[Alternative, ...]
    """The likeliest first."""


@dataclass(frozen=True)
class Playability:
    """What playtests show. Each part runs from 0 (bad) to 1 (good)."""

    score: float
    parts: Mapping[str, float]
    """By name: decisiveness, termination, duration, balance, choice and coherence."""
    plies: float
    """The mean length of a game."""


@dataclass(frozen=True)
class Completion:
    """A playable game that fills every hole."""

    rank: int
    """From 1, by `score`."""
    name: str
    file: str
    """Within the output folder: `games/01-senet.lud`."""
    rules: GameRules
    fillings: tuple[Alternative | None, ...]
    """One for each hole, in order. It is None for a hole inside a choice that was not taken."""
    historical: float
    """From 0 to 1: how well it agrees with the evidence, and how near its donors are."""
    playability: Playability
    score: float
    """The two scores together."""
    pareto: bool
    """Whether no other completion is at least as good by both scores, and better by one."""
    alike: int
    """How many other completions played the same, and are counted with this one."""

    @property
    def credits(self) -> list[str]:
        """The nearest donor of each borrowed part, once."""
        borrowed = (each for each in self.fillings if each and each.donors)
        return list(dict.fromkeys(each.donors[0].name + RENUMBERED * each.refigured for each in borrowed))


@dataclass(frozen=True)
class Reconstruction:
    """The completions of one description, best first. There are none if no playable one was found."""

    name: str
    file: str
    ruleset: str | None
    seed: int
    holes: tuple[Hole, ...]
    completions: tuple[Completion, ...]
    exhaustive: bool
    """Whether every combination of fillings was tried. Otherwise they were evolved."""
    tried: int
    rejected: Mapping[str, int]
    """How many of those tried were turned down for each reason, the commonest first."""
    library: int
    """The games that could give fillings."""
    concepts: Concepts
    provenance: Provenance
    notes: tuple[str, ...]
    """What the user should know: unreadable library games, concepts not understood, why nothing was playable."""
