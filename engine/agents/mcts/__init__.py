"""The search of `Mcts`, which learns about a game while it plays.

- `search` seats it, and `swap_rule` plays the opening for all the strong players.
- An `iteration` goes down a `tree` of `nodes` by `selection`, makes one `expansion`, and ends in a `playout`.
- `history` has the record of each move, wherever it was played, and `valuation` learns to rate `features`.
- `brain` lays out all that one seat keeps between its moves.
"""
