"""Unusually alike answers, as evidence for the instructor to read. No code is run or parsed."""
