"""How the checks run a learner. No label is sent before the prediction that it answers."""

from pacgrade.checks import as_label, as_object

from .adversaries import advance


def rounds(make, adversary):
    """Yield the position before each prediction, the prediction, and the position after it."""
    learner = as_object(make(*adversary.arguments))
    while adversary.x is not None:
        prediction = as_label(learner.predict(adversary.x))
        label, following = advance(adversary, prediction)
        yield adversary, prediction, following
        learner.update(adversary.x, label)
        adversary = following


def assert_follows_the_rule(make, adversary):
    for position, prediction, _ in rounds(make, adversary):
        if position.expected is not None:
            assert prediction == position.expected


def assert_meets_the_bound(make, adversary):
    for _, prediction, position in rounds(make, adversary):
        is_within = position.mistakes <= position.bound + 1e-9
        assert is_within, (
            f"The adversary answers {1 - prediction}. That is mistake {position.mistakes}, "
            f"and the bound is {position.bound:.4g}."
        )


def teach(student, learner, lesson):
    """Send the lesson's examples, and return the probes that fit them."""
    branch = 0
    if lesson.tie is not None:
        branch = 1 - as_label(learner.predict(lesson.tie))
    examples, probes = lesson.branches[branch]
    student.each(learner.update, examples)
    return probes


def assert_predicts(student, learner, probes):
    predictions = student.each(learner.predict, [[x] for x, _ in probes])
    for prediction, (_, expected) in zip(predictions, probes, strict=True):
        label = as_label(prediction)
        if expected is not None:
            assert label == expected


def assert_learns(student, make, lesson):
    learner = as_object(make(*lesson.arguments))
    assert_predicts(student, learner, teach(student, learner, lesson))


def assert_share_no_state(student, make, lessons):
    learners = [as_object(make(*lesson.arguments)) for lesson in lessons]
    taught = [
        (learner, teach(student, learner, lesson))
        for learner, lesson in zip(learners, lessons, strict=True)
    ]
    for learner, probes in taught:
        assert_predicts(student, learner, probes * 2)
