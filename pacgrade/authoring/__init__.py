"""What an instructor does before handing out an assignment: build it and verify it."""
