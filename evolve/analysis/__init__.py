"""A close study of one game, for its designer. `studies.analyse` runs these on workers, beside the judge's verdict.

- `subject` is the game and its budget, and `summary` puts the verdict and its flaws in words.
- `strength` plays it at rising strength. Its best games serve `course`, `firing`, `state_space`, `relatives` and
  `puzzles`.
- `openings` and `small_boards` use the solver too.

Each study gives plain data for JSON. One that does not suit the game raises `NotApplicable`.
"""
