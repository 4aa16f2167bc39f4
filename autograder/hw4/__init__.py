"""The hidden checks of homework 4."""
