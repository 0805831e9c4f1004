import numpy as np
import pytest

import treecore
from tests.widgets.driving import HOSTILE, point, send, shown, through_its_extremes
from treecore.widgets import MeanShift, MoveALimb, Probes, puppet
from treecore.widgets.puppet import FOCAL, MIDDLE, PARTS, WALL, Pose, Tracker, photograph, pictures
from treecore.widgets.puppet.body import capsules, skeleton
from treecore.widgets.puppet.camera import RAYS, SIZE, to_pixel
from treecore.widgets.puppet.tracking import best_mode

PROBES = puppet.random_probes(60, seed=0)


@pytest.fixture(scope="module")
def table():
    return puppet.pixel_table([photograph(pose) for pose in puppet.random_poses(120, seed=0)], PROBES)


@pytest.fixture(scope="module")
def tracker(table):
    return Tracker(treecore.RandomForestClassifier(6, random_state=0).fit(*table), PROBES)


def gap_to_skin(places, pose):
    """How far each place lies outside the nearest capsule."""
    gaps = []
    for start, end, radius, _ in capsules(pose):
        along = np.clip((places - start) @ (end - start) / np.sum((end - start) ** 2), 0, 1)
        gaps.append(np.linalg.norm(places - start - along[:, None] * (end - start), axis=1) - radius)
    return np.min(gaps, axis=0)


@pytest.mark.parametrize("pose", [Pose(), Pose(distance=150), *puppet.random_poses(4, 5, (0, 180), lean=180)])
def test_the_camera_agrees_with_stepping_along_each_ray(pose):
    rays, depth = RAYS.reshape(-1, 3), np.full(SIZE**2, 50.0)
    going = np.ones(len(rays), bool)
    while going.any():
        gaps = gap_to_skin(rays[going] * depth[going, None], pose)
        depth[going] += gaps / np.linalg.norm(rays[going], axis=1)
        going[going] = (gaps > 1e-5) & (depth[going] < WALL)
    assert np.abs(photograph(pose).depth.ravel() - depth.clip(0, WALL)).max() < 0.52


def test_each_part_lies_round_its_own_joint():
    photo = photograph(Pose())
    for part in PARTS:
        assert np.linalg.norm(photo.points[photo.labels == part].mean(axis=0) - photo.joints[part]) < 15
    assert photo.joints["left hand"][0] < 0 < photo.joints["right hand"][0]


def test_features_match_the_formula_even_off_the_picture():
    photo, probes = photograph(Pose(across=60)), np.r_[PROBES[:5], [[[-900, 0], [0, 900]]], 4 * PROBES[:5]]

    def look(row, column, offset):
        row, column = (row, column) + np.round(offset * FOCAL / photo.depth[row, column]).astype(int)
        return photo.depth[row, column] if min(row, column) >= 0 and max(row, column) < SIZE else WALL

    expected = [[look(*at, a) - look(*at, b) for a, b in probes] for at in zip(*photo.pixels, strict=True)]
    assert puppet.describe(photo, probes).tolist() == expected


def test_the_best_mode_is_the_crowd_and_not_the_heaviest_stray():
    points = np.array([[0, 0, 300], [6, 0, 300], [0, 6, 300], [90, 0, 300]], float)
    mode, confidence = best_mode(points, np.array([2, 2, 2, 5.0]))
    assert (mode.tolist(), confidence) == ([2, 2, 300], 6)
    assert best_mode(points, np.zeros(4))[1] == 0


def test_the_tracker_beats_the_average_pose(tracker):
    training, test = ([photograph(pose) for pose in puppet.random_poses(20, seed)] for seed in (0, 1))
    assert tracker.report(test)["error (cm)"].mean() < 8 < puppet.average_pose_errors(training, test).mean()
    assert puppet.average_pose_errors(test[:1], test[:1]).max() == 0


def test_impossible_scenes_are_refused(tracker):
    with pytest.raises(ValueError, match="must stand 150 to 500 cm away"):
        photograph(Pose(distance=3))
    with pytest.raises(ValueError, match="nobody in this photo"):
        tracker.look(photograph(Pose(across=900)))
    with pytest.raises(TypeError, match="needs a Tracker"):
        MoveALimb(tracker.model)


def test_probes_read_the_wall_and_keep_their_meaning_at_any_distance():
    widget = Probes()
    point(widget, "drag", "pixel", "depth", MIDDLE, MIDDLE - 72 * FOCAL / 260)
    widget.set(second=(0, 0))
    for distance in 220, 300, 440:
        assert "on the head" in shown(widget.set(distance=distance))
        assert widget.value == pytest.approx(WALL - (distance - 10), abs=3)
    send(widget, "key", "second", key="ArrowRight")
    assert widget.second == (0, 5)
    through_its_extremes(widget)


def test_mean_shift_climbs_from_the_elbow_and_not_from_a_foot(tracker):
    photo = photograph(Pose())
    widget = MeanShift(tracker, photo)
    misses = np.linalg.norm(widget.path - photo.joints["right hand"], axis=1)
    assert misses[0] > 25 and misses[-1] < 10
    assert "nowhere to go" in point(widget, "drag", "start", "weights", 30, 80)
    through_its_extremes(widget)


@pytest.mark.parametrize("lean", [0, 70])
@pytest.mark.parametrize("tip", ["left hand", "right hand", "left foot", "right foot"])
def test_a_dragged_tip_goes_where_it_is_put(tracker, tip, lean):
    widget = MoveALimb(tracker).set(lean=lean)
    row, column = to_pixel(0.7 * skeleton(widget.pose)[tip] + 0.3 * skeleton(widget.pose)["chest"])
    point(widget, "drag", tip, "camera", column, row)
    assert to_pixel(skeleton(widget.pose)[tip]) == pytest.approx((row, column))


def test_a_handstand_fails_and_starting_again_mends_it(tracker):
    widget = MoveALimb(tracker).set(lean=180)
    assert np.mean([*widget.errors.values()]) > 50
    send(widget, "click", "@stand")
    assert np.mean([*widget.errors.values()]) < 8


def test_trackers_with_hostile_names_one_class_and_no_depth(tracker, table):
    X, y = table
    leaf = treecore.DecisionTreeClassifier(max_depth=0)
    trackers = [tracker, Tracker(leaf.fit(X[y == "head"], y[y == "head"]), PROBES)]
    through_its_extremes(MoveALimb(dict(zip(HOSTILE, trackers, strict=False))))
    through_its_extremes(MeanShift(trackers[1], photograph(Pose())))


def test_probes_show_both_depths():
    widget = Probes().set(first=(-200, 0), second=(0, 0))
    assert f"is {WALL} − {WALL - widget.value} = {widget.value} cm" in shown(widget)


@pytest.mark.parametrize("pose", [Pose(), Pose(distance=150, across=60), Pose(distance=480, lean=90)])
def test_a_close_up_is_filled_by_the_whole_figure(pose):
    photo = photograph(pose)
    chart = pictures.parts_frame(photo, photo.labels, "", 200, close_up=True)
    rows, columns = photo.pixels
    x, y = chart.x(columns), chart.y(rows) - 22
    assert min(x.min(), y.min()) > 0 and max(x.max(), y.max()) < 200
    assert max(np.ptp(x), np.ptp(y)) > 150
