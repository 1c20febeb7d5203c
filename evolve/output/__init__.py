"""An output folder: its store of candidates, and the games and the table that follow from that."""
