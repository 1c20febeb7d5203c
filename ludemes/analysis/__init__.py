"""Questions about a game's rules that only the library's classes can answer.

- Which kinds of mechanism it has, and how its board is tiled.
- Where it matches a pattern of ludemes, as evidence gives them.
- Under which conditions a part comes into play, and how far a position is from meeting them.
"""

from ludemes.analysis.goal_distances import MET, with_goals
from ludemes.analysis.goals import goal_of, goals_for, tested_values
from ludemes.analysis.mechanism_kinds import Mechanisms, mechanisms
from ludemes.analysis.mechanism_words import MECHANISM_WORDS, may_give, parts_with, without_mechanism
from ludemes.analysis.patterns import (
    Occurrence,
    check_pattern,
    figures_to_meet,
    has_figures,
    occurrences,
    readings,
)
from ludemes.analysis.tilings import has_board_tag, is_board, line_directions, tiling

__all__ = [
    "MECHANISM_WORDS",
    "MET",
    "Mechanisms",
    "Occurrence",
    "check_pattern",
    "figures_to_meet",
    "goal_of",
    "goals_for",
    "has_board_tag",
    "has_figures",
    "is_board",
    "line_directions",
    "may_give",
    "mechanisms",
    "occurrences",
    "parts_with",
    "readings",
    "tested_values",
    "tiling",
    "with_goals",
    "without_mechanism",
]
