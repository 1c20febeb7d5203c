"""report.html: a run, its games and a player for them, in one file that needs no network.

`document` puts it together from `overview`, which is read as the page opens, and from a packed `dossier` for each
game, which is unpacked when it is shown. The scripts in `assets` draw everything, and give names to the DOM as text.
"""

from ludogen.report.document import write_report

__all__ = ["write_report"]
