"""The page of `ludogen analyse`, which draws what `evolve.analysis` finds."""
