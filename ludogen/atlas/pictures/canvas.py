"""What the pictures share: their colours, and the way from a matplotlib figure to SVG that the page can work."""

from __future__ import annotations

import io
import math
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from evolve.atlas.collection import AtlasGame
from ludemes.errors import abridged

INK, MUTED, LINE, CARD, ACCENT, WARM = "#26211a", "#6b6253", "#ddd5c4", "#fffdf8", "#0b6a8f", "#b4480b"
FONT = 12
_OTHER = "#8c8474"
_COLOURS = (
    ACCENT, "#d9730d", "#3b8a2e", "#7444a0", "#c2274b", "#b39b00", "#17a8b5", "#7a4a21",
    "#e06fb4", "#24338f", "#8fb339", "#26211a", "#8d9bf0", "#e89a7c",
)  # fmt: skip
_DPI = 72
"""So that a point, a pixel and a unit of the SVG are the same."""
_STYLE = {
    "svg.fonttype": "none",  # Names stay text, to be found and copied.
    "svg.hashsalt": "ludogen",  # Otherwise the ids are random.
    "text.parse_math": False,  # A name may have dollar signs.
    "text.color": INK,
    "font.size": FONT,
    "font.sans-serif": ["DejaVu Sans"],
    "figure.facecolor": CARD,
    "axes.facecolor": "none",
    "axes.edgecolor": LINE,
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "grid.color": LINE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "lines.markersize": 9,
    "lines.solid_capstyle": "round",
    "legend.frameon": False,
    "legend.labelcolor": MUTED,
}
_SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")

Spot = tuple[float, float]


class Key(NamedTuple):
    """An entry in a legend."""

    words: str
    colour: str
    form: str = "o"
    """As matplotlib writes it: "o" for a dot, "x" for a cross, "-" for a line or "--" for dashes."""


class Picture(NamedTuple):
    alone: str
    """SVG for a file, with its legend."""
    inline: str
    """SVG for the page, which keeps a legend of its own in view as it zooms."""
    keys: Sequence[Key]


class Palette:
    """A colour for each of the largest groups, and grey for the rest."""

    def __init__(self, games: Sequence[AtlasGame]) -> None:
        sizes = Counter(game.group for game in games)
        named = [group for group, _ in sizes.most_common() if group or len(sizes) == 1]
        self._colours = dict(zip(named, _COLOURS, strict=False))
        keys = [Key(group, colour) for group, colour in self._colours.items() if group]
        self.keys = (*keys, Key("other", _OTHER)) if len(self._colours) < len(sizes) else tuple(keys)

    def __call__(self, game: AtlasGame) -> str:
        return self._colours.get(game.group, _OTHER)


def short(name: str) -> str:
    return abridged(name, 34)


@contextmanager
def house_style() -> Iterator[None]:
    """Sets aside the user's own matplotlibrc, so that the same games give the same files."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # The reader's fonts draw the text.
        yield


class Canvas:
    """A figure that its axes fill, in which artists are grouped for the page's scripts to find."""

    def __init__(self, width: float, height: float, projection: str | None = None) -> None:
        self._figure = Figure((width / _DPI, height / _DPI), _DPI)
        FigureCanvasSVG(self._figure)
        self.axes = self._figure.add_axes((0, 0, 1, 1), projection=projection)
        self._groups: dict[str, tuple[dict[str, str], Spot | None, str]] = {}

    def group(
        self, artists: Sequence[Artist], attributes: dict[str, str], spot: Spot | None = None, tip: str = ""
    ) -> None:
        """Makes them one element with these attributes. The page finds it at `spot`, and a browser shows `tip`."""
        name = f"group-{len(self._groups)}"
        self._groups[name] = attributes, spot, tip
        for artist in artists:
            artist.set(gid=name, clip_on=False)

    def game(self, artists: Sequence[Artist], number: int, game: AtlasGame, spot: Spot) -> None:
        """The page finds a game's marks by its number."""
        self.group(artists, {"class": "game", "data-game": str(number)}, spot, game.name)

    def lines(self, lines: Iterable[Sequence[Spot]], colour: str, width: float) -> Line2D:
        """Many lines as one artist, which keeps a large picture quick."""
        x, y = zip(*(spot for line in lines for spot in (*line, (math.nan, math.nan))), strict=True)
        (line,) = self.axes.plot(x, y, color=colour, linewidth=width, clip_on=False, zorder=1)
        return line

    def picture(self, title: str, keys: Sequence[Key], scale: float = 1, margin: float = 14) -> Picture:
        """`scale` enlarges the legend, so that it can be read when all of a large picture is in view."""
        drawing = self._figure.get_tightbbox().transformed(self._figure.dpi_scale_trans).padded(margin)
        whole = Bbox.union([drawing, self._legend(keys, drawing, scale)]) if keys else drawing
        saved = io.StringIO()
        self._figure.savefig(saved, format="svg", bbox_inches=Bbox(whole.get_points() / _DPI))
        root = ElementTree.fromstring(saved.getvalue())
        # The metadata has the date, and the style sheet would apply to the whole page.
        for unwanted in (*root.findall("{*}metadata"), *root.findall("{*}defs/{*}style/..")):
            root.remove(unwanted)
        self._apply_groups(root, drawing)
        root.attrib |= {"role": "img", "aria-label": title, "stroke-linejoin": "round"}
        alone = ElementTree.tostring(root, "unicode") + "\n"
        figure = root[0]
        figure[:] = [each for each in figure if each.get("id") != "legend"]
        figure.set("class", "drawing")
        root.set("viewBox", f"0 0 {drawing.width:.2f} {drawing.height:.2f}")
        return Picture(alone, ElementTree.tostring(root, "unicode"), keys)

    def _legend(self, keys: Sequence[Key], drawing: Bbox, scale: float) -> Bbox:
        """It goes below the drawing, so that a spot is the same with and without it."""
        words, size = [short(key.words) for key in keys], FONT * scale
        legend = self._figure.legend(
            [self.axes.plot([], [], key.form, color=key.colour, linewidth=1.5 * scale)[0] for key in keys],
            words,
            loc="upper left",
            bbox_to_anchor=self._figure.transFigure.inverted().transform(drawing.p0),
            ncols=max(int(drawing.width / size / (0.55 * max(map(len, words)) + 4)), 1),
            fontsize=size,
            markerscale=scale,
        )
        legend.set_gid("legend")
        return legend.get_window_extent().padded(size / 3)

    def _apply_groups(self, root: ElementTree.Element, drawing: Bbox) -> None:
        """matplotlib gives each artist an element with its `gid`, and has no way to set other attributes."""
        (axes,) = root.iterfind(".//*[@id='axes_1']")
        groups: dict[str, ElementTree.Element] = {}
        for element in list(axes):
            name = element.get("id", "")
            if name in groups:
                groups[name].extend(element)
                axes.remove(element)
            elif name in self._groups:
                groups[name] = element
        for name, element in groups.items():
            attributes, spot, tip = self._groups[name]
            element.attrib = dict(attributes)
            if spot:
                x, y = self.axes.transData.transform(spot)
                x, y = x - drawing.x0, drawing.y1 - y
                element.set("data-at", f"{x:.2f} {y:.2f}")
                element.set("style", f"transform-origin:{x:.2f}px {y:.2f}px")
            if tip:
                ElementTree.SubElement(element, f"{{{_SVG}}}title").text = tip
