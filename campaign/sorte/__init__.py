"""Strands as they are, and as each strega has seen them."""
