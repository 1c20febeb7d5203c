"""A game as arrays, for programs that learn.

An `encoding` numbers a game's `actions` and gives the `features` of its positions, as planes if the board is a
`grid`. A `survey` of random games sizes both. A `batch` steps many games at once, with the code of `stepping`, and
reads their `positions` straight from its memory. `rewards` follow from ranks.
"""
