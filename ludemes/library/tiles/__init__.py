"""Questions about tiles, large pieces and pieces that rest on others."""
