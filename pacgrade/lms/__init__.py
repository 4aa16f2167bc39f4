"""Learning management systems: one module a platform, and what they share.

intake.py puts downloads and rosters into the gradebook, and returning.py writes what goes back.
"""
