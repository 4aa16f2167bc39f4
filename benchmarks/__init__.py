"""Measurements too long for CI. docs/performance.md has their commands and results."""
