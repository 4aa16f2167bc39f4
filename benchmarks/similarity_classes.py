"""Synthetic answers to homework 1, honest and copied. The plain ones are model-written."""

import ast
import random
import re
import textwrap
from pathlib import Path

from pacgrade.course import Assignment
from pacgrade.grading.known import Assembler, read_known_answers
from pacgrade.results import OwnCell
from pacgrade.submissions.handout import Handout

# «a¦b» is a choice. These are the few obvious ways to write each step, so answers made from them
# are far more alike than the known answers, which were written to differ.
_PLAIN = """
def sample_complexity_realizable(epsilon, delta, size):
    «return math.ceil((math.log(size) + math.log(1 / delta)) / epsilon)¦return math.ceil(1 / epsilon * (math.log(size) + math.log(1 / delta)))¦m = (np.log(size) + np.log(1 / delta)) / epsilon⏎return «math.ceil(m)¦int(np.ceil(m))»¦return int(math.ceil(math.log(size / delta) / epsilon))¦top = math.log(size) - math.log(delta)⏎return math.ceil(top / epsilon)»

def sample_complexity_finite_class(epsilon, delta, size):
    «return math.ceil(math.log(2 * size / delta) / (2 * «epsilon**2¦epsilon * epsilon»))¦m = «np¦math».log(2 * size / delta) / (2 * epsilon**2)⏎return «math.ceil(m)¦int(np.ceil(m))»¦top = math.log(«2 * size¦size * 2») «+ math.log(1 / delta)¦- math.log(delta)»⏎bottom = 2 * epsilon**2⏎return math.ceil(top / bottom)»

class ERMLearner:
    def __init__(self, n):
        self.n = n
        «self.kept = set(range(n))¦self.kept = set()¦self.kept = None¦pass»
    def learn(self, samples):
        «self.kept = «set(range(self.n))¦{i for i in range(self.n)}»⏎for x, y in samples:⏎    if «y == 1¦y¦y != 0»:⏎        «for i in «range(self.n)¦list(self.kept)¦range(len(x))»:⏎            if «x[i] == 0¦not x[i]¦x[i] != 1»:⏎                self.kept.discard(i)¦self.kept = {i for i in self.kept if «x[i] == 1¦x[i]»}¦self.kept &= set(«np.flatnonzero(x)¦np.where(x == 1)[0]»)»¦good = [x for x, y in samples if «y == 1¦y»]⏎self.kept = {i for i in range(self.n) if all(«x[i] == 1¦x[i]» for x in good)}»
        return «self.kept¦set(self.kept)¦self.kept.copy()»
    def predict(self, x):
        «for i in self.kept:⏎    if «x[i] == 0¦x[i] != 1¦not x[i]»:⏎        return 0⏎return 1¦return int(all(«x[i] == 1¦x[i]» for i in self.kept))¦return 1 if all(«x[i] == 1¦x[i]» for i in self.kept) else 0»
    def compute_training_error(self, samples):
        if «not samples¦len(samples) == 0¦samples == []»:
            return «0.0¦0»
        «bad = 0⏎for x, y in samples:⏎    «if self.predict(x) != y:¦guess = self.predict(x)⏎    if guess != y:»⏎        bad += 1⏎return bad / len(samples)¦bad = sum(«1 for x, y in samples if self.predict(x) != y¦self.predict(x) != y for x, y in samples»)⏎return bad / len(samples)¦return sum(self.predict(x) != y for x, y in samples) / len(samples)¦return float(np.mean([self.predict(x) != y for x, y in samples]))»

«class FindS:⏎    def __init__(self, n):⏎        self.n = n⏎        self.pos = set(range(n))⏎        self.neg = set(range(n))⏎    def predict(self, x):⏎        «for i in self.pos:⏎            if x[i] «== 0¦!= 1»:⏎                return 0⏎        for i in self.neg:⏎            if x[i] «== 1¦!= 0»:⏎                return 0⏎        return 1¦return int(all(x[i] == 1 for i in self.pos) and all(x[i] == 0 for i in self.neg))»⏎    def update(self, x, y):⏎        if «y == 1¦y»:⏎            «for i in range(«self.n¦len(x)»):⏎                if «x[i] == 1¦x[i]»:⏎                    self.neg.discard(i)⏎                else:⏎                    self.pos.discard(i)¦self.pos = {i for i in self.pos if x[i] == 1}⏎            self.neg = {i for i in self.neg if x[i] == 0}»¦class FindS:⏎    def __init__(self, n):⏎        self.h = None⏎    def predict(self, x):⏎        if self.h is None:⏎            return 0⏎        «for i, v in self.h.items():⏎            if x[i] != v:⏎                return 0⏎        return 1¦return int(all(x[i] == v for i, v in self.h.items()))»⏎    def update(self, x, y):⏎        if «y == 0¦not y¦y != 1»:⏎            return⏎        if self.h is None:⏎            self.h = «dict(enumerate(x))¦{i: x[i] for i in range(len(x))}»⏎        self.h = {i: v for i, v in self.h.items() if x[i] == v}¦class FindS:⏎    def __init__(self, n):⏎        «self.h = {(i, b) for i in range(n) for b in (0, 1)}¦self.h = set()⏎        for i in range(n):⏎            self.h.add((i, 1))⏎            self.h.add((i, 0))»⏎    def predict(self, x):⏎        «for i, b in self.h:⏎            if x[i] != b:⏎                return 0⏎        return 1¦return int(all(x[i] == b for i, b in self.h))»⏎    def update(self, x, y):⏎        if «y == 1¦y»:⏎            self.h = {(i, b) for i, b in self.h if x[i] == b}»

def count_mistakes(n, stream):
    model = FindS(n)
    bad = 0
    for x, y in stream:
        «if model.predict(x) != y:⏎    bad += 1¦guess = model.predict(x)⏎if guess != y:⏎    bad += 1¦bad += «model.predict(x) != y¦int(model.predict(x) != y)»»
        model.update(x, y)
    return bad

def worst_case_stream(n):
    «stream = [(«np.ones(n, dtype=int)¦np.array([1] * n)», 1)]⏎for i in range(n):⏎    x = «np.ones(n, dtype=int)¦np.array([1] * n)¦stream[0][0].copy()»⏎    x[i] = 0⏎    stream.append((x, 1))⏎return stream¦x = np.zeros(n, dtype=int)⏎stream = [(x.copy(), 1)]⏎for i in range(n):⏎    x[i] = 1⏎    stream.append((x.copy(), 1))⏎return stream¦return [(np.array([1] * k + [0] * (n - k)), 1) for k in range(n + 1)]»

def true_error(h, c, n):
    «return «2 ** -len(h) + 2 ** -len(c) - 2 * 2 ** -len(h | c)¦0.5 ** len(h) + 0.5 ** len(c) - 2 * 0.5 ** len(h | c)»¦a = 2 ** -len(h)⏎b = 2 ** -len(c)⏎both = 2 ** -len(«h | c¦h.union(c)¦set(h) | set(c)»)⏎return «a + b - 2 * both¦a - both + b - both»¦a = 0.5 ** len(h)⏎b = 0.5 ** len(c)⏎both = 0.5 ** len(«h | c¦h.union(c)»)⏎return a + b - 2 * both»

def simulate_gap(h, c, n, sizes, trials, rng):
    p = true_error(h, c, n)
    result = «{}¦dict()»
    for m in sizes:
        «gaps = []⏎for _ in range(trials):⏎    X = «rng.integers(0, 2, size=(m, n))¦rng.integers(0, 2, (m, n))¦rng.integers(2, size=(m, n))¦rng.random((m, n)) < 0.5»⏎    «a = X[:, list(h)].all(axis=1)⏎    b = X[:, list(c)].all(axis=1)⏎    e = «np.mean(a != b)¦(a != b).mean()¦np.sum(a != b) / m»¦a = np.all(X[:, «list¦sorted»(h)] == 1, axis=1)⏎    b = np.all(X[:, list(c)] == 1, axis=1)⏎    e = np.mean(a != b)¦e = 0⏎    for x in X:⏎        e += (all(x[i] for i in h) != all(x[i] for i in c)) / m»⏎    gaps.append(abs(e - p))⏎result[m] = «np.array(gaps)¦gaps»¦X = rng.integers(0, 2, size=(trials, m, n))⏎a = X[«:, :¦...», list(h)].all(axis=2)⏎b = X[:, :, list(c)].all(axis=2)⏎result[m] = np.abs(«(a != b).mean(axis=1)¦np.mean(a != b, axis=1)» - p)¦result[m] = np.abs(rng.binomial(m, p, «size=trials¦trials») / m - p)»
    return result

def hoeffding_bound(m, delta):
    return «math.sqrt(math.log(2 / delta) / (2 * m))¦np.sqrt(np.log(2 / delta) / (2 * m))¦(math.log(2 / delta) / (2 * m)) ** 0.5»
"""  # noqa: E501
_CHOICE = re.compile("«([^«»]*)»")


def plain_answers(rng: random.Random) -> list[str]:
    """One honest student. The first way to write a step is the likeliest."""

    def choose(choice: re.Match[str]) -> str:
        ways = choice[1].split("¦")
        return rng.choices(ways, [1 / rank for rank in range(1, len(ways) + 1)])[0]

    text = _PLAIN
    while "«" in text:
        text = _CHOICE.sub(choose, text)
    lines = (
        textwrap.indent(line.strip().replace("⏎", "\n"), " " * (len(line) - len(line.lstrip())))
        for line in text.strip().split("\n")
    )
    return "\n".join(lines).split("\n\n")


def styled_answers(assignment: Assignment, rng: random.Random) -> list[list[str]]:
    """Honest students who between them use each known and held-out right answer once."""
    held_out = Path(__file__).parent / "held_out" / assignment.name
    answers = read_known_answers(assignment) + read_known_answers(assignment, held_out)
    by_question = [
        [answer.source for answer in answers if answer.is_right and answer.question == question]
        for question in assignment.settings.questions
    ]
    for sources in by_question:
        rng.shuffle(sources)
    return [list(sources) for sources in zip(*by_question, strict=False)]


def master_answers(assignment: Assignment) -> list[str]:
    answers = Assembler(assignment).master_answers
    return [answers[name] for name in Handout.load(assignment).stubs]


def as_cells(sources: list[str]) -> list[OwnCell]:
    return [OwnCell(number, source) for number, source in enumerate(sources, 1)]


def renamed(sources: list[str], rng: random.Random) -> list[str]:
    """New names for variables and fields, a new layout, no comments, and the cells reordered."""
    trees = [ast.parse(source) for source in sources]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)} - {"self"}
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    own |= {getattr(node, "id", None) or getattr(node, "attr", "_") for node in stored}
    names = {name: f"v{number}" for number, name in enumerate(rng.sample(sorted(own), len(own)))}
    for node in nodes:
        for field in "id", "arg", "attr":
            if getattr(node, field, None) in names and not isinstance(node, ast.keyword):
                setattr(node, field, names[getattr(node, field)])
    return [ast.unparse(tree).replace("    ", "  ") for tree in rng.sample(trees, len(trees))]


def reworked(sources: list[str], rng: random.Random) -> list[str]:
    """Renamed, with idle statements added, and a third of the equalities and products turned."""
    trees = [ast.parse(source) for source in sources]
    for node in [node for tree in trees for node in ast.walk(tree)]:
        if rng.random() > 1 / 3:
            continue
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            node.left, node.comparators[0] = node.comparators[0], node.left
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            node.left, node.right = node.right, node.left
        elif isinstance(node, ast.FunctionDef | ast.For | ast.If):
            idle = ast.parse(f"unused = {rng.randrange(100)}").body[0]
            node.body.insert(rng.randrange(len(node.body)), idle)
    return renamed([ast.unparse(tree) for tree in trees], rng)
