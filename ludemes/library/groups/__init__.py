"""Groups of connected sites: one of them, all of them, and the space around them."""
