"""A game as arrays, for programs that learn.

An `encoding` numbers a game's `actions` and gives the `features` of its positions, as `planes` over a `grid` if the
board has one. A `survey` of random games sizes both. A `batch` steps many games at once, a `shard` for each thread.
The game is compiled again for that, with the code of `stepping`, which fills masks by `marking` and pays `rewards`.
"""
