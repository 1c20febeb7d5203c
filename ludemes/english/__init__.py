"""English rules, written from the ludemes' declarations. `explaining` has the entry points."""
