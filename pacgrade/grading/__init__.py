"""Submissions and checks in, results out."""
