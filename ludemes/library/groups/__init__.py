"""Groups of connected sites: one of them, all of them, and the territory that they shut in."""
