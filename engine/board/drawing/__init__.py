"""Empty boards as SVG. `engine.drawing` puts a game on top.

A `scene` places a board's parts, and a `picture` is its `background` under some `overlays`, in the colours of a
`theme`. `svg` writes the markup.
"""
