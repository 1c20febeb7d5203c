"""report.html for a reconstruction: its completions, its holes and its evidence, with a player, in one file.

It shares its styles, charts and player with a run's report. `summary` is read as the page opens, and a completion's
`dossier` when it is shown. The scripts in `assets` give users' words to the DOM as text.
"""

from ludogen.reconstruction.document import write_report

__all__ = ["write_report"]
