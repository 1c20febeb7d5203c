"""The run's terms, for a reader who has not seen the manual."""

from __future__ import annotations

from evolve.judge.verdict import Stage

METRICS = {
    "fitness": "All the measures in one score",
    "depth": "How often more thought wins",
    "balance": "1 if both seats win equally often",
    "completion": "Games that someone wins",
    "duration": "Moves in a game, by both players",
    "branching": "Legal moves to choose from",
    "skill": "The AI's score against random play",
    "drama": "How far behind the winner has been",
    "late_uncertainty": "How long the result stays open",
    "killer_moves": "The largest swing from one move",
    "lead_change": "Changes of leader for each move",
    "permanence": "Gains that the reply does not undo",
    "decisions": "Moves that were not forced",
    "board_use": "How much of the board is played on",
    "advantage": "The first seat's share of the points",
    "drawishness": "Games that end in a draw",
    "timeouts": "Games that were stopped unfinished",
    "size": "Ludemes in the rules",
}
"""In the order in which a designer would ask."""

TESTS: dict[Stage | None, str] = {
    None: "Reading the rules",
    Stage.NONE: "Compiling",
    Stage.RANDOM_PLAY: "Random play",
    Stage.AGENT_PLAY: "Play between agents",
    Stage.FINAL: "The final playtest",
}
"""None stands for the screening that needs no worker."""
