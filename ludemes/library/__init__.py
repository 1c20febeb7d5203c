"""Every ludeme, one declaration each, in a folder for each kind."""
