"""LTI 1.3 Advantage from the tool's side. Nothing here knows of grading."""
