"""Photos of the puppet, with their labels and joints."""

from collections.abc import Sequence

import numpy as np

from treecore.draw.svg import Picture
from treecore.widgets.puppet import Photo, Tracker, pictures

SIDE = 210


def draw_labels(photos: Sequence[Photo]) -> Picture:
    """The true part of each pixel.

    Parameters
    ----------
    photos : sequence of Photo
    """
    frames = [
        pictures.parts_frame(photo, photo.labels, f"{photo.joints['belly'][2]:.0f} cm away", SIDE)
        for photo in photos
    ]
    return pictures.sheet([frames], f"{len(photos)} poses, with each part of the body in its own colour.")


def draw_predictions(tracker: Tracker, photos: Sequence[Photo], joints: bool = False) -> Picture:
    """The predicted part of each pixel and, if asked for, the joints that follow from them.

    Parameters
    ----------
    tracker : Tracker
    photos : sequence of Photo
    joints : bool
    """
    labelled, found, scores = [], [], []
    for photo in photos:
        seen = tracker.look(photo)
        scores.append(f"{np.mean(seen.labels == photo.labels):.0%}")
        right, worst = (
            f"{scores[-1]} right; mistakes outlined",
            f"Worst joint: {seen.errors.max():.0f} cm out",
        )
        labelled.append(pictures.parts_frame(photo, seen.labels, right, SIDE, close_up=True))
        found.append(pictures.joints_frame(photo, seen, worst, SIDE, close_up=True))
    description = f"Poses coloured by the part predicted for each pixel: {', '.join(scores)} right."
    return pictures.sheet([labelled, found] if joints else [labelled], description)
