"""Drag a pixel and its two probes, and see that depth difference for every pixel of the figure."""

import numpy as np

from treecore.draw.chart import Chart
from treecore.draw.palette import INK
from treecore.widgets.base import Panels, Widget
from treecore.widgets.controls import Control, Slider
from treecore.widgets.puppet import FOCAL, Photo, Pose, describe, photograph, pictures
from treecore.widgets.puppet.camera import SIZE, to_pixel

SIDE = 400
HANDLES = {"pixel": "The pixel", "first": "The first probe", "second": "The second probe"}
COLOUR_LIMIT = 40  # Centimetres. A larger difference gets no stronger a colour.
RAMP = [pictures.BLUE, pictures.PALE, pictures.RED]


class Probes(Widget):
    """Drag a pixel and its two probes, and see that depth difference for every pixel of the figure.

    `first` and `second` are offsets, (down, right) in centimetres. `value` is the pixel's feature.
    """

    def __init__(self) -> None:
        self.distance, self.first, self.second = 260, (-40, 0), (0, 35)
        self._spot = (0.0, 30.0)  # The pixel's place on the figure: right and up, in centimetres.

    def controls(self) -> list[Control]:
        return [Slider("distance", "Distance", range(220, 441, 20), "{} cm".format)]

    def _scene(self) -> tuple[Photo, int, np.ndarray, float]:
        """The photo, which of its pixels is chosen, its row and column, and its pixels to a centimetre."""
        photo = photograph(Pose(distance=self.distance))
        row, column = to_pixel(np.array([*self._spot, self.distance]))
        chosen = photo.nearest(float(row), float(column))
        return photo, chosen, np.array(photo.pixels)[:, chosen], FOCAL / photo.points[chosen, 2]

    def _features(self, photo: Photo) -> np.ndarray:
        return describe(photo, np.array([[self.first, self.second]]))[:, 0]

    @property
    def value(self) -> int:
        photo, chosen, _, _ = self._scene()
        return int(self._features(photo)[chosen])

    def drag(self, name: str, x: float, y: float) -> None:
        photo, _, pixel, zoom = self._scene()
        if name == "pixel":
            right, up, away = photo.points[photo.nearest(y, x)]
            self._spot = (right * self.distance / away, up * self.distance / away)
        elif name in ("first", "second"):
            setattr(self, name, tuple(round(steps / zoom) for steps in (y, x) - pixel))

    def _landing(self, name: str, pixel: np.ndarray, zoom: float) -> np.ndarray:
        """The row and column of a handle. A probe that lands outside the picture is held at its edge."""
        offset = (0, 0) if name == "pixel" else getattr(self, name)
        return (pixel + np.round(np.multiply(offset, zoom))).clip(0, SIZE - 1)

    def nudge(self, name: str, right: int, up: int) -> None:
        row, column = self._landing(name, *self._scene()[2:])
        self.drag(name, column + right, row - up)

    def _handles(self, chart: Chart, pixel: np.ndarray, zoom: float) -> None:
        at = {name: self._landing(name, pixel, zoom) for name in HANDLES}
        probes = {name: at[name] for name in ("first", "second")}
        for row, column in probes.values():
            chart.line([pixel[1], column], [pixel[0], row], INK, dashed=True)
        pictures.name_handles(chart, probes, [pixel])
        for name, (row, column) in at.items():
            chart.handle(name, column, row, HANDLES[name])

    def draw(self) -> Panels:
        photo, chosen, pixel, zoom = self._scene()
        features = self._features(photo)
        seen = pictures.depth_frame(photo, "Depth: yellow is nearest", SIDE)
        self._handles(seen, pixel, zoom)
        colours = pictures.blend(features, -COLOUR_LIMIT, COLOUR_LIMIT, RAMP)
        everywhere = pictures.frame(photo, colours, "The same pair of probes, tried at every pixel", SIDE)
        own = photo.points[chosen, 2]
        first, second = own + describe(photo, np.array([[self.first, (0, 0)], [self.second, (0, 0)]]))[chosen]
        names = ["first probe sees something nearer", "about the same", "first probe sees something further"]
        return {
            "depth": seen.picture("A depth image of the figure, with one pixel and its two probes."),
            "feature": everywhere.picture(f"The feature runs from {features.min()} to {features.max()} cm."),
            "key": pictures.key([*map(pictures.swatch, RAMP, names)], 810),
            "status": f"The pixel is on the {photo.labels[chosen]}. With offsets of {self.first} and "
            f"{self.second} cm, its depth difference is {first:.0f} − {second:.0f} = {features[chosen]} cm.",
        }
