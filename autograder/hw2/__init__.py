"""The hidden checks of homework 2."""
