"""What people touch: the `ludogen` command, and the pages that it writes."""
