"""What rules keep besides the pieces. Each file has the effects that write it and the ludemes that read it."""
