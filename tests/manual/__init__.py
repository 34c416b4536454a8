"""What makes the manual, and holds it to the code."""
