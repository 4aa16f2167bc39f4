"""Who is in the course, what they handed in, and what it earned."""
