"""Whether an offspring is new, or repeats a known game or one that the run has met."""
