"""The page of `ludogen tune`, which draws what `evolve.tuning` finds."""
