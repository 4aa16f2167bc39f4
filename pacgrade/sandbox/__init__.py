"""Runs untrusted code in a confined process. Knows nothing of checks or scores."""
