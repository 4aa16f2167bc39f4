"""Known answers to question 1, rectangles. Model-written; each block is a notebook cell."""


# %% right: running extremes and cases [loops]
def tightest_rectangle(points, labels):
    box = None
    for i in range(len(points)):
        if labels[i] == 1:
            x, y = points[i][0], points[i][1]
            if box is None:
                box = [x, x, y, y]
            box = [min(box[0], x), max(box[1], x), min(box[2], y), max(box[3], y)]
    return box


def overlap(a, b):
    if a is None or b is None:
        return None
    left, right = max(a[0], b[0]), min(a[1], b[1])
    bottom, top = max(a[2], b[2]), min(a[3], b[3])
    if left > right or bottom > top:
        return None
    return (left, right, bottom, top)


def area(a):
    if a is None:
        return 0
    return (a[1] - a[0]) * (a[3] - a[2])


def rectangle_error(hypothesis, concept, domain):
    h = overlap(hypothesis, domain)
    c = overlap(concept, domain)
    return (area(h) + area(c) - 2 * area(overlap(h, c))) / area(domain)


# %% right: sorted lists and cells between the edges [loops]
def tightest_rectangle(data, ys):
    across = sorted(data[i, 0] for i in range(len(ys)) if ys[i])
    up = sorted(data[i, 1] for i in range(len(ys)) if ys[i])
    print(len(across), "positive points")
    if len(across) > 0:
        return across[0], across[-1], up[0], up[-1]


def rectangle_error(h, c, domain):
    def holds(box, x, y):
        return box is not None and box[0] <= x <= box[1] and box[2] <= y <= box[3]

    xs, ys = [], []
    for box in (h, c, domain):
        if box is not None:
            xs += box[:2]
            ys += box[2:]
    wrong = 0.0
    for x0, x1 in itertools.pairwise(sorted(xs)):
        for y0, y1 in itertools.pairwise(sorted(ys)):
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            if holds(domain, x, y) and holds(h, x, y) != holds(c, x, y):
                wrong += (x1 - x0) * (y1 - y0)
    return wrong / (domain[1] - domain[0]) / (domain[3] - domain[2])


# %% right: arrays and clipping
def tightest_rectangle(points, labels):
    inside = points[labels.astype(bool)]
    return np.stack([inside.min(0), inside.max(0)], axis=1).ravel() if inside.size else None


def rectangle_error(hypothesis, concept, domain):
    whole = np.reshape(domain, (2, 2))
    h, c = (
        np.clip(np.reshape(box or (0, 0, 0, 0), (2, 2)), whole[:, :1], whole[:, 1:])
        for box in (hypothesis, concept)
    )
    both = np.clip(h, c[:, :1], c[:, 1:])
    a, b, shared, total = (np.diff(box).prod() for box in (h, c, both, whole))
    return np.float32((a + b - 2 * shared) / total)


# %% right: a named tuple and fractions
from collections import namedtuple
from fractions import Fraction

Box = namedtuple("Box", "left right bottom top")


def tightest_rectangle(points, labels):
    kept = list(itertools.compress(points.tolist(), labels))
    if not kept:
        return None
    return Box(*(pick(Fraction(p[axis]) for p in kept) for axis in (0, 1) for pick in (min, max)))


def rectangle_error(hypothesis, concept, domain):
    def measure(*boxes):
        if not all(boxes):
            return Fraction(0)
        spans = (
            Fraction(min(b[i + 1] for b in boxes)) - Fraction(max(b[i] for b in boxes))
            for i in (0, 2)
        )
        return math.prod(max(span, 0) for span in spans)

    both = measure(hypothesis, concept, domain)
    return (measure(hypothesis, domain) + measure(concept, domain) - 2 * both) / measure(domain)


# %% wrong: two corners
"""Your sides come as (left, bottom, right, top). The order is (left, right, bottom, top)."""


def tightest_rectangle(points, labels):
    inside = points[labels == 1]
    return (*inside.min(axis=0), *inside.max(axis=0)) if len(inside) else None


# %% wrong: holds the negative points too
"""Your rectangle holds every point. Only the positive ones belong in it."""


def tightest_rectangle(points, labels):
    xs, ys = points.T
    return (xs.min(), xs.max(), ys.min(), ys.max()) if labels.any() else None


# %% wrong: maxima start at 0
"""Your right and top sides never fall below 0. Coordinates can be negative, so a running
maximum cannot start at 0."""


def tightest_rectangle(points, labels):
    left, right, bottom, top = math.inf, 0, math.inf, 0
    for x, y in points[labels == 1]:
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
    return (left, right, bottom, top) if labels.any() else None


# %% wrong: starts from the first point
"""Your rectangle always holds the first point, even when that example is negative."""


def tightest_rectangle(points, labels):
    if not labels.any():
        return None
    xs, ys = np.vstack([points[:1], points[labels == 1]]).T
    return xs.min(), xs.max(), ys.min(), ys.max()


# %% wrong: raises with no positive example
"""Your code raises when no example is positive. The tightest fit is then None."""


def tightest_rectangle(points, labels):
    xs, ys = points[labels == 1].T
    return min(xs), max(xs), min(ys), max(ys)


# %% wrong: zeros for the empty rectangle
"""With no positive example you return (0, 0, 0, 0), which holds the origin. The empty rectangle
is None."""


def tightest_rectangle(points, labels):
    xs, ys = points[labels == 1].T
    return (min(xs), max(xs), min(ys), max(ys)) if len(xs) else (0, 0, 0, 0)


# %% wrong: divides by the concept's area
"""You divide by the concept's area. Points are uniform on the domain, so divide by its area."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose([domain, *boxes])
        return max(min(right) - max(left), 0) * max(min(top) - max(bottom), 0)

    return (area(h) + area(c) - 2 * area(h, c)) / (area(c) or area(domain))


# %% wrong: an area, not a probability
"""You return the area on which the two disagree. The probability is its share of the domain."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose([domain, *boxes])
        return max(min(right) - max(left), 0) * max(min(top) - max(bottom), 0)

    return area(h) + area(c) - 2 * area(h, c)


# %% wrong: difference of the areas
"""You subtract one area from the other, which is right only if one rectangle holds the other.
Each can have a part that the other lacks."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose([domain, *boxes])
        return max(min(right) - max(left), 0) * max(min(top) - max(bottom), 0)

    return abs(area(h) - area(c)) / area(domain)


# %% wrong: misses false positives
"""You count only the part of the concept that the hypothesis misses. It also errs where it
reaches beyond the concept."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose([domain, *boxes])
        return max(min(right) - max(left), 0) * max(min(top) - max(bottom), 0)

    return (area(c) - area(h, c)) / area(domain)


# %% wrong: the union
"""You measure the union. The two agree on their overlap, which each of their areas counts once."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose([domain, *boxes])
        return max(min(right) - max(left), 0) * max(min(top) - max(bottom), 0)

    return (area(h) + area(c) - area(h, c)) / area(domain)


# %% wrong: not clipped to the domain
"""You count area outside the domain, where no point falls. Cut both rectangles down to it."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose(boxes)
        return max(min(right) - max(left), 0) * max(min(top) - max(bottom), 0)

    return (area(h) + area(c) - 2 * area(h, c)) / area(domain)


# %% wrong: two negative sides
"""Where rectangles lie apart in both directions, you multiply two negative lengths and get a
positive overlap. Stop each length at 0 before you multiply."""


def rectangle_error(h, c, domain):
    def area(*boxes):
        if None in boxes:
            return 0
        left, right, bottom, top = np.transpose([domain, *boxes])
        return max((min(right) - max(left)) * (min(top) - max(bottom)), 0)

    return (area(h) + area(c) - 2 * area(h, c)) / area(domain)
