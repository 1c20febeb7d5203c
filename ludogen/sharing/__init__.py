"""One game for other people: a `page` that plays, and a `sheet` to print. Both have `figures` beside the rules.

A browser prints the sheet from a page, and `pdf` typesets the same sheet without one.
"""
