"""Results, as students and instructors read them."""
