"""What the adapters share: a game with its encoding and its limit, and how a position is shown."""

from __future__ import annotations

from typing import Any

import numpy as np

from engine.environment.encoding import Encoding
from engine.errors import InvalidType, InvalidValue
from engine.game import Game, ply_limit
from engine.state import State

RENDER_MODES = ["ansi", "human", "rgb_array", "svg"]
_PIXELS = 512
_FONTS = 'text { font-family: Arial, "DejaVu Sans", "Liberation Sans", "Noto Sans" }'
"""resvg takes "sans-serif" for Arial, and draws no text where that is missing, as on most of Linux."""


class Episode:
    def __init__(
        self, game: Game, encoding: Encoding | None, max_plies: int | None, render_mode: str | None
    ) -> None:
        if not isinstance(game, Game):
            raise InvalidType(f"expected a Game from ludemes.load, not {type(game).__name__}")
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidValue(f"render_mode must be one of {', '.join(RENDER_MODES)}, not {render_mode!r}")
        self.game, self.encoding, self.max_plies = game, game._own(encoding), ply_limit(max_plies)
        self.render_mode = render_mode

    def is_stopped(self, state: State) -> bool:
        return state.over or state.plies >= self.max_plies

    def observation(self, state: State, seat: int) -> dict[str, Any]:
        """Only the player to move has legal actions."""
        has_turn = state.seat == seat and not self.is_stopped(state)
        mask = self.encoding.legal(state) if has_turn else np.zeros(self.encoding.actions)
        seen = self.encoding.observe(state, state.seats.index(seat) + 1)
        return {"observation": seen, "action_mask": mask.astype(np.int8)}

    def spaces(self) -> tuple[Any, Any]:
        """Gymnasium's, for observations and for actions."""
        from gymnasium import spaces

        encoding, limits = self.encoding, np.iinfo(self.encoding.dtype)
        low, high = (0, 1) if encoding.dtype == np.int8 else (limits.min, limits.max)
        seen = spaces.Box(low, high, encoding.shape, encoding.dtype)
        mask = spaces.Box(0, 1, (encoding.actions,), np.int8)
        return spaces.Dict({"observation": seen, "action_mask": mask}), spaces.Discrete(encoding.actions)

    def render(self, state: State) -> Any:
        if self.render_mode == "human":
            print(as_text(state), end="\n\n")
        elif self.render_mode == "rgb_array":
            return _pixels(state.to_svg())
        elif self.render_mode:
            return state.to_svg() if self.render_mode == "svg" else as_text(state)
        return None

    def show_if_watched(self, state: State) -> None:
        if self.render_mode == "human":
            self.render(state)


def as_text(state: State) -> str:
    from engine.text.board import text_board
    from engine.text.labels import Labels

    labels = Labels(state)
    lines = [text_board(labels)]
    lines += [f"Scores: {' '.join(map(str, state.scores))}"] * any(state.scores)
    if state.over:
        return "\n".join([*lines, f"Ranks: {' '.join(f'{rank:g}' for rank in state.ranks)}"])
    lines += [f"Dice: {labels.dice()}"] if labels.setup.dice else []
    return "\n".join([*lines, f"Player {state.mover} to move"])


def _pixels(svg: str) -> Any:
    from io import BytesIO

    from PIL import Image
    from resvg_py import svg_to_bytes

    png = svg_to_bytes(svg, background="white", width=_PIXELS, style_sheet=_FONTS)
    return np.array(Image.open(BytesIO(png)).convert("RGB"))
