"""An autograder for Python notebooks. Importing this package loads nothing else."""
