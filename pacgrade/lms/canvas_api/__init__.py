"""Canvas by API token: pulling submissions, and pushing grades and feedback."""
