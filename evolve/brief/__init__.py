"""What a designer asks of a run: the `[brief]` table, and the checks that hold games to it."""

from evolve.brief.table import Brief, Miss, demand_in

__all__ = ["Brief", "Miss", "demand_in"]
