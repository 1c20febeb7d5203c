"""Whether an offspring is new, or repeats a game that the run has met."""
