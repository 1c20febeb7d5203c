"""Playing a game in a web page, by running its own WebAssembly module in a Web Worker.

To put the player in a page:

    scripts = [play.script(), my_script]        # `script` holds what all games share, the agents' module too
    body = play.data_block("games", {"g1": play.payload(game, rules)})   # any JSON, safe whatever its text
    page = play.document("My games", play.style(), body, scripts)

Its policy allows only those scripts, byte for byte, and no network. A payload's bulk is compressed, and is
unpacked only when it is mounted. Then, in JavaScript:

    const player = Ludogen.mount(element, Ludogen.data("games").g1, options);
    await player.ready;
    player.destroy();       // stops its worker, and empties the element

| Option | Meaning |
|---|---|
| `players` | Who takes each seat: "person", or a name in `STRENGTHS`. By default a person, then "casual". |
| `seed` | A decimal string, which fixes the dice and the AI. By default each game draws a new one. |
| `replay` | `{seed, choices}`, from `recording`. Steps through that game instead of playing one. |
| `onStep` | Called with `(ply, plies)` whenever another position is shown. Ply 0 is the start. |

A replay also has `player.goTo(ply)`. The element gets the class `ludogen`, fits its own width, and takes its colours
from the CSS variables `--lg-ink`, `--lg-muted`, `--lg-line`, `--lg-card` and `--lg-accent`. Its `data-state` is
"loading", "person", "thinking", "paused", "over", "replay" or "fault". Tests get a page from the `page` fixture.
"""

from ludogen.player.embedding import data_block, document, policy, script, style
from ludogen.player.payloads import payload, recording
from ludogen.player.strengths import STRENGTHS

__all__ = ["STRENGTHS", "data_block", "document", "payload", "policy", "recording", "script", "style"]
