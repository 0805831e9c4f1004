"""Photos as charts whose x is a pixel's column, and whose y is its row."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from treecore.draw.chart import HALO, Chart
from treecore.draw.marks import legend
from treecore.draw.palette import COLOURS, INK, LINE, PAPER
from treecore.draw.plane import raster
from treecore.draw.scale import Scale
from treecore.draw.svg import Picture, el, join, shorten, text, text_width
from treecore.widgets.puppet.body import BUILDS, LIMBS, PARTS
from treecore.widgets.puppet.camera import SIZE, Photo, to_pixel
from treecore.widgets.puppet.tracking import Sighting

ORANGE, BLUE, PINK, GREEN, RED, SKY, YELLOW, GREY = COLOURS
PART_COLOURS = dict(
    zip(
        PARTS,
        [YELLOW, "#BDBDBD", GREY, ORANGE, RED, SKY, BLUE, PINK, "#9C3F86", "#7FD8B5", GREEN],
        strict=True,
    )
)
NEAR_TO_FAR = ["#FDE725", "#35B779", "#31688E", "#5B3A8C"]
PALE = "#D0D0D0"
FADED = 120  # Opacity, out of 255.
BONES = [("head", "chest"), ("chest", "belly")] + [
    bone for side, kind in LIMBS for bone in pairwise(BUILDS[kind].parts(side))
]


def _rgb(colours: Sequence[str]) -> np.ndarray:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours])


def blend(values: np.ndarray, low: float, high: float, colours: Sequence[str]) -> np.ndarray:
    """A colour for each value, on a ramp through `colours`."""
    stops = np.linspace(low, high, len(colours))
    return np.column_stack([np.interp(values, stops, channel) for channel in _rgb(colours).T])


def _outline(pixels: np.ndarray, zoom: float) -> Markup:
    """A square round each pixel. The pixels are drawn on top, which leaves a line round each patch."""
    squares = "".join([f"M{column} {row}h1v1h-1z" for row, column in pixels.tolist()])
    place = f"translate(1 23) scale({zoom:.4f})"
    return el("path", d=squares, transform=place, stroke=INK, stroke_width=2 / zoom, stroke_linejoin="round")


def frame(
    photo: Photo,
    colours: np.ndarray,
    title: str,
    side: float,
    wrong: np.ndarray | None = None,
    close_up: bool = False,
) -> Chart:
    """The figure's pixels in `colours`, (pixels, 3), in a titled square with no axes.

    Given a mask of the `wrong` pixels, it outlines those and fades the rest. A `close_up` leaves out the wall
    round the figure.
    """
    pixels, corner, size = np.transpose(photo.pixels), np.zeros(2, int), SIZE
    if close_up and len(pixels):
        size = np.ptp(pixels, axis=0).max() + 7
        corner = (pixels.min(axis=0) + pixels.max(axis=0) + 1 - size) // 2
    down, across = (Scale(first - 0.5, first + size - 0.5, ticked=False) for first in corner)
    chart = Chart(across, down, side, side + 22)
    chart.x, chart.y = across.between(1, side - 1), down.between(side + 21, 23)
    chart.parts = [text(shorten(title, side), 1, 15, 13, "start", font_weight="bold")]
    image = np.zeros((size, size, 4), np.uint8)
    opacity = np.full(len(colours), 255) if wrong is None else np.where(wrong, 255, FADED)
    image[tuple((pixels - corner).T)] = np.column_stack([colours.round(), opacity])
    if wrong is not None:
        chart.add(_outline(pixels[wrong] - corner, (side - 2) / size))
    raster(chart, image, style="image-rendering:pixelated")
    chart.box(fill="none", stroke=LINE)
    chart.y = down.between(23, side + 21)  # From here on, rows count down.
    return chart


def depth_frame(photo: Photo, title: str, side: float) -> Chart:
    depths = photo.points[:, 2]
    return frame(photo, blend(depths, depths.min(), depths.min() + 30, NEAR_TO_FAR), title, side)


def parts_frame(photo: Photo, labels: np.ndarray, title: str, side: float, close_up: bool = False) -> Chart:
    """Labels that differ from the photo's own stand out."""
    colours, wrong = _rgb([*PART_COLOURS.values()])[[*map(PARTS.index, labels)]], labels != photo.labels
    return frame(photo, colours, title, side, wrong if wrong.any() else None, close_up)


def joints_frame(photo: Photo, seen: Sighting, title: str, side: float, close_up: bool = False) -> Chart:
    """The joints that were found, over the figure's outline. A surer joint is a larger dot."""
    count = len(photo.labels)
    chart = frame(photo, _rgb([GREY]).repeat(count, axis=0), title, side, np.zeros(count, bool), close_up)
    at = dict(zip(PARTS, np.transpose(to_pixel(seen.places)), strict=True))
    path = "".join(
        f"{move}{chart.x(at[joint][1]):.1f} {chart.y(at[joint][0]):.1f}"
        for bone in BONES
        for move, joint in zip("ML", bone, strict=True)
    )
    chart.add(
        el("path", d=path, stroke=PAPER, stroke_width=4), el("path", d=path, stroke=INK, stroke_width=2)
    )
    for (part, (row, column)), confidence in zip(at.items(), seen.confidence, strict=True):
        look = {"r": round(2 + confidence**0.5 * side / 1100, 1), "fill": PART_COLOURS[part], "stroke": INK}
        chart.add(el("circle", cx=round(chart.x(column), 1), cy=round(chart.y(row), 1), **look))
    return chart


def name_handles(chart: Chart, names: Mapping[str, ArrayLike], others: Sequence[ArrayLike] = ()) -> None:
    """Write each name beside its (row, column), inside the frame, and as clear as can be of all handles."""
    centres = [np.array([chart.x(at[1]), chart.y(at[0])]) for at in np.array([*names.values(), *others])]
    taken = [(centre, np.array([12, 12])) for centre in centres]  # Each is a middle, and half a size.
    for name, centre in zip(names, centres, strict=False):
        half = np.array([text_width(name) / 2, 8])
        ways = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)])
        spots = centre + np.vstack([ways, 2 * ways]) * (half + 14)
        spots = spots.clip(half + (3, 25), (chart.width - 3, chart.height - 3) - half)
        clearance = np.min(
            [(abs(spots - middle) - size - half).max(axis=1) for middle, size in taken], axis=0
        )
        x, y = spot = spots[np.minimum(clearance, 0).argmax()]
        taken.append((spot, half))
        chart.add(text(name, x, y + 4.5, 13, "middle", **HALO))


def swatch(colour: str, name: str) -> tuple[Markup, str]:
    return el("rect", x=-6, y=-6, width=12, height=12, rx=2, fill=colour), name


def key(entries: Sequence[tuple[Markup, str]], width: float) -> Picture:
    body, height = legend(entries, 0, width)
    return Picture(body, width, height + 4, "Key: " + ", ".join(name for _, name in entries) + ".")


def parts_key() -> Picture:
    return key([swatch(colour, part) for part, colour in PART_COLOURS.items()], 620)  # Legs go below.


def sheet(lines: Sequence[Sequence[Chart]], description: str) -> Picture:
    """Lines of frames, all of one size, over the key to the parts' colours."""
    across, down = lines[0][0].width + 10, lines[0][0].height + 6
    width, height = across * len(lines[0]) - 10, down * len(lines)
    parts = [
        el("g", *chart.parts, transform=f"translate({across * place} {down * line})")
        for line, charts in enumerate(lines)
        for place, chart in enumerate(charts)
    ]
    below = parts_key()
    parts.append(el("g", below.body, transform=f"translate(0 {height})"))
    return Picture(join(parts), width, height + below.height, description)
