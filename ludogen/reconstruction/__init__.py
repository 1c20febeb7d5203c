"""report.html for a reconstruction: its completions, its holes and its evidence, with a player, in one file.

`summary` is read as the page opens, and a completion's details when it is shown.
"""

from ludogen.reconstruction.document import write_report

__all__ = ["write_report"]
