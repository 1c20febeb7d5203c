"""Searches a map with two axes of your own: a label, and a metric that is cut into ranges."""

import sys
from collections.abc import Mapping
from pathlib import Path

import evolve
import ludemes


def pace_of(game: ludemes.Tree, metrics: Mapping[str, float]) -> str:
    """A label may come from the rules, from the playtest, or from both."""
    kind = "placing" if "(move Add" in str(game) else "moving"
    return f"{'brisk' if metrics['duration'] < 20 else 'slow'} {kind}"


def share_of_board_used(evidence: evolve.Evidence) -> evolve.Estimate | None:
    sites = len(evidence.game.board)
    return evolve.Estimate.mean(len(set(game.targets)) / sites for game in evidence.transcripts)


pace = evolve.Descriptor("pace", pace_of)
board_used = evolve.Metric("board_used", share_of_board_used, weight=0)  # It has no say in fitness.

if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    axes = {"search.descriptors": ["pace", "board_used"]}
    folder = evolve.evolve(config, settings=axes, plug_ins=[pace, board_used])
    for game in evolve.records(folder):
        print(f"{game['name']}: {game['pace']}, on {game['board_used']:.0%} of the board")
