"""Known answers to question 5, the conversion. Model-written; each block is a notebook cell."""


# %% right: a while loop with a counter [loops]
def survival_length(epsilon, delta, mistake_bound):
    value = (math.log(mistake_bound + 1) + math.log(1 / delta)) / epsilon
    k = int(value)
    if k < value:
        k = k + 1
    return k


def online_sample_size(epsilon, delta, mistake_bound):
    k = survival_length(epsilon, delta, mistake_bound)
    return mistake_bound * k + k


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    k = survival_length(epsilon, delta, mistake_bound)
    used = 0
    streak = 0
    while streak < k:
        x = examples[used][0]
        label = examples[used][1]
        used += 1
        if predict(x) == label:
            streak += 1
        if predict(x) != label:
            update(x, label)
            streak = 0
    return used


# %% right: one test for each hypothesis
def survival_length(eps, delta, m):
    return np.ceil((np.log1p(m) - np.log(delta)) / eps)


def online_sample_size(eps, delta, m):
    return survival_length(eps, delta, m) * (m + 1)


def online_to_pac(guess, learn, data, eps, delta, m):
    k, start = int(survival_length(eps, delta, m)), 0
    for _ in range(m + 1):
        wrong = np.flatnonzero([guess(x) != y for x, y in data[start : start + k]])
        if not wrong.size:
            break
        learn(*data[start + wrong[0]])
        start += wrong[0] + 1
    return start + k


# %% right: a deadline that each mistake moves
def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    deadline = k = math.ceil(-math.log(delta / (mistake_bound + 1)) / epsilon)
    for number, (x, label) in enumerate(examples):
        if number < deadline and predict(x) != label:
            update(x=x, label=label)
            deadline = number + 1 + k
    return deadline


# %% wrong: no union bound
"""These values are ln(1/δ)/ε, which is enough to test one hypothesis. The learner may try M + 1,
and each has its chance to survive by luck."""


def survival_length(epsilon, delta, mistake_bound):
    return math.ceil(math.log(1 / delta) / epsilon)


# %% wrong: M hypotheses
"""These values have M where (5) has M + 1. The hypothesis before the first mistake counts too."""


def survival_length(epsilon, delta, mistake_bound):
    return math.ceil(math.log(mistake_bound / delta) / epsilon)


# %% wrong: rounds to nearest
"""These values are rounded to the nearest whole number, which may fall short of (5). Round up."""


def survival_length(epsilon, delta, mistake_bound):
    return round(math.log((mistake_bound + 1) / delta) / epsilon)


# %% wrong: log base 2
"""These are the values that log base 2 gives. Inequality (5) uses ln."""


def survival_length(epsilon, delta, mistake_bound):
    return math.ceil(math.log2((mistake_bound + 1) / delta) / epsilon)


# %% wrong: forgets the last test
"""These values are M times k. After its last mistake, the learner still has a test to pass."""


def online_sample_size(epsilon, delta, mistake_bound):
    return mistake_bound * survival_length(epsilon, delta, mistake_bound)


# %% wrong: a mistake after k right
"""These values allow a hypothesis k right predictions and then a mistake. After k right
predictions the conversion has stopped."""


def online_sample_size(epsilon, delta, mistake_bound):
    return (mistake_bound + 1) * (survival_length(epsilon, delta, mistake_bound) + 1) - 1


# %% wrong: rounds after multiplying
"""These values multiply the right side of (5) first and round afterwards. Each test takes a whole
number of examples, so round first."""


def online_sample_size(epsilon, delta, mistake_bound):
    return math.ceil((mistake_bound + 1) * math.log((mistake_bound + 1) / delta) / epsilon)


# %% wrong: the count is never reset
"""You stop after k right predictions in all. They must come in a row: a mistake changes the
hypothesis, and its test starts again."""


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    k, streak = survival_length(epsilon, delta, mistake_bound), 0
    for used, (x, label) in enumerate(examples, start=1):
        if predict(x) != label:
            update(x, label)
        else:
            streak += 1
        if streak == k:
            return used


# %% wrong: updates in every round
"""You call update after every prediction, right or wrong. The hypothesis under test must stay
fixed, so update only after a mistake."""


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    k, streak = survival_length(epsilon, delta, mistake_bound), 0
    for used, (x, label) in enumerate(examples, start=1):
        streak = streak + 1 if predict(x) == label else 0
        update(x, label)
        if streak == k:
            return used
    return len(examples)


# %% wrong: returns an index
"""Your count is one too small: it is the index of the last example used, and indices start at
0."""


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    k, streak = survival_length(epsilon, delta, mistake_bound), 0
    for used, (x, label) in enumerate(examples):
        if predict(x) != label:
            update(x, label)
            streak = 0
        else:
            streak += 1
        if streak == k:
            return used


# %% wrong: never stops early
"""You go through the whole list. Stop as soon as k predictions in a row have been right."""


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    for x, label in examples:
        if predict(x) != label:
            update(x, label)
    return len(examples)


# %% wrong: counts the corrected example
"""After a mistake, your next test is one example short. The example that the learner has just been
taught cannot count towards its test."""


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    k, streak = survival_length(epsilon, delta, mistake_bound), 0
    for used, (x, label) in enumerate(examples, start=1):
        if predict(x) != label:
            update(x, label)
            streak = 0
        streak += 1
        if streak == k:
            return used


# %% wrong: never updates
"""You never call update, so the learner keeps its first hypothesis. Call it after each mistake."""


def online_to_pac(predict, update, examples, epsilon, delta, mistake_bound):
    k, streak = survival_length(epsilon, delta, mistake_bound), 0
    for used, (x, label) in enumerate(examples, start=1):
        streak = streak + 1 if predict(x) == label else 0
        if streak == k:
            return used
    return len(examples)
