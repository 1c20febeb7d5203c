"""Playing a game in a web page, by running its own WebAssembly module in a Web Worker.

To put the player in a page:

    first = payload(game, rules, opponent_for(game))
    assemble("My games", ["player/player.css", ...], {"first": first}, library=script([first]))

A payload's bulk is compressed, and is unpacked only when it is mounted. Then, in JavaScript:

    const player = Ludogen.mount(element, readData("first"), options);
    await player.ready;
    player.destroy();       // stops its worker, and empties the element

| Option | Meaning |
|---|---|
| `players` | Who takes each seat: "person", or one of `Opponent.levels`. By default a person, then "casual". |
| `seed` | A decimal string, which fixes the dice and the AI. By default each game draws a new one. |
| `replay` | `{seed, choices}`, from `recording`. Steps through that game instead of playing one. |
| `puzzle` | `{seed, choices, solution}`. The person is to win from the end of those moves. |
| `onStep` | Called with `(ply, plies)` whenever another position is shown. Ply 0 is the start. |

A replay also has `player.goTo(ply)`. The element gets the class `ludogen`, and fits its own width. Its `data-state`
is "loading", "person", "thinking", "paused", "over", "replay" or "fault". Tests get a page from the `page` fixture.
"""
