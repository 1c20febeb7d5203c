"""The run's terms, for a reader who has not seen the manual."""

from __future__ import annotations

from evolve.judge.verdict import Stage

TESTS: dict[Stage | None, str] = {
    None: "Reading the rules",
    Stage.NONE: "Compiling",
    Stage.RANDOM_PLAY: "Random play",
    Stage.AGENT_PLAY: "Play between agents",
    Stage.FINAL: "The final playtest",
}
"""None stands for the screening that needs no worker."""
