"""The `--submission` option of pytest."""
