"""The hidden checks of homework 1."""
