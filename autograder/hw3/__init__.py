"""The hidden checks of homework 3."""
