"""Lesson 13: the ids that learners hold, and sample answers that its checks must judge rightly."""

RELEASED = [
    "13-probe probe",
    "13-depth-difference depth_difference",
    "13-to-3d to_3d",
    "13-shift shift",
    "13-find-mode find_mode",
    "13-best-mode best_mode",
    "13-step-back",
    "13-hands-up",
    "13-cure",
    "13-depth-camera",
    "13-part-chances part_chances",
    "13-diagnose to_blame",
]


def probe(
    steps="round(n * (80 / d[r, c]))", order="o", inside="r in range(len(d)) and c in range(len(d[0]))"
):
    return f"""
        def probe(d, r, c, o):
            down, right = [{steps} for n in {order}]
            r, c = r + down, c + right
            return d[r][c] if {inside} else 600
        """


def best_mode(starts="p", confidence="w[inside].sum()"):
    return f"""
        def best_mode(p, w, r):
            found = []
            for start in {starts}:
                mode = find_mode(p, w, start, r)
                inside = np.linalg.norm(p - mode, axis=1) < r
                found.append([{confidence}, list(mode)])
            return max(found)[::-1]
        """


def chances(result="m.predict_proba(new)[:, i]", forest="RandomForestClassifier(10, random_state=0)"):
    return f"""
        def part_chances(X, y, new, part):
            m = {forest}.fit(X, y)
            i = sorted(set(y)).index(part)
            return {result}
        """


DIFFERENCE = "def depth_difference(d, r, c, a, b): return {}"
TO_3D = "def to_3d(r, c, z): return {}"
SHIFT = "def shift(p, w, at, r):\n    m = np.linalg.norm(p - at, axis=1) < r\n    return {}"
FIND = "def find_mode(p, w, at, r):\n    for _ in range(50):\n        {}\n    return {}"

ANSWERS = {
    "13-probe": {
        "right": probe(),
        "not-scaled": probe("n"),
        "upside-down-scale": probe("round(n * d[r, c] / 80)"),
        "chopped": [probe("int(n * 80 / d[r, c])"), probe("n * 80 // d[r, c]")],
        "swapped": probe(order="o[::-1]"),
        "whole-grid": probe("round(n * 80 / d)"),
        "from-the-corner": [
            probe(**given).replace("r + down, c + right", "down, right") for given in ({}, {"inside": "True"})
        ],
        "position": probe().replace("d[r][c]", "(r, c)"),
        "wall-in-quotes": probe().replace("600", "'WALL'"),
        "wraps-round": [probe(inside="r < 9 and c < 10"), probe(inside="True")],
        "bad-position": [probe(inside="0 <= r <= 9 and 0 <= c <= 10")],
    },
    "13-depth-difference": {
        "right": DIFFERENCE.format("-probe(d, r, c, b) + probe(d, r, c, a)"),
        "no-sign": DIFFERENCE.format("abs(probe(d, r, c, a) - probe(d, r, c, b))"),
        "backwards": DIFFERENCE.format("probe(d, r, c, b) - probe(d, r, c, a)"),
        "one-probe": DIFFERENCE.format("probe(d, r, c, a) - d[r, c]"),
    },
    "13-part-chances": {
        "right": [chances(), chances("[row[i] for row in m.predict_proba(new)]")],
        "hard-labels": [chances("m.predict(new)"), chances("m.predict(new) == part")],
        "every-part": chances("m.predict_proba(new)"),
        "name-for-number": [chances("m.predict_proba(new)[:, part]"), chances("m.classes_.index(part)")],
        "row-for-column": chances("m.predict_proba(new)[i]"),
        "training-rows": chances("m.predict_proba(X)[:, i]"),
        "wrong-column": chances("m.predict_proba(new)[:, list(y.unique()).index(part)]"),
        "other-forest": [
            chances(forest="RandomForestClassifier(10)"),
            chances(forest="RandomForestClassifier(random_state=0)"),
            chances(forest="treecore.RandomForestClassifier(n_estimators=10, random_state=0)"),
        ],
    },
    "13-diagnose": {
        "right": "to_blame = {'lean', 'Size'}",
        "not-names": ["to_blame = [0.65, 30]", "to_blame = ['small']"],
        "harmless": "to_blame = ['distance', 'size', 'lean']",
        "too-few": ["to_blame = ['lean']", "to_blame = 'size'"],
    },
    "13-to-3d": {
        "right": [
            TO_3D.format("z / 80 * (c - 40), z / 80 * (40 - r), z"),
            TO_3D.format("np.array([c - 40, 40 - r, 80]) * z / 80"),
        ],
        "upside-down": TO_3D.format("[(c - 40) * z / 80, (r - 40) * z / 80, z]"),
        "swapped": TO_3D.format("[(r - 40) * z / 80, (40 - c) * z / 80, z]"),
        "still-pixels": TO_3D.format("[c - 40, 40 - r, z]"),
        "from-the-corner": TO_3D.format("[c * z / 80, -r * z / 80, z]"),
    },
    "13-shift": {
        "no-axis": "def shift(points, weights, place, radius): return np.average(points, weights=weights)",
        "right": SHIFT.format("list(w[m] @ p[m] / w[m].sum())"),
        "every-point": SHIFT.format("np.average(p, axis=0, weights=w)"),
        "all-the-weights": SHIFT.format("np.average(p[m], axis=0, weights=w)"),
        "one-number": SHIFT.format("np.average(m, axis=0, weights=w)"),
        "unweighted": SHIFT.format("p[m].mean(axis=0)"),
    },
    "13-find-mode": {
        "right": FIND.format("at = shift(p, w, at, r)", "at"),
        "one-move": FIND.format("new = shift(p, w, at, r)", "new"),
        "never-moves": FIND.format("shift(p, w, at, r)", "at"),
    },
    "13-best-mode": {
        "right": best_mode(),
        "heaviest-start": best_mode(starts="[p[w.argmax()]]"),
        "no-pair": best_mode().replace("[::-1]", "[1]"),
        "counts-points": best_mode(confidence="inside.sum()"),
    },
}
