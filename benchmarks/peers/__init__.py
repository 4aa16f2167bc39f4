"""otter-grader and nbgrader, set up to run an assignment's own hidden checks."""
