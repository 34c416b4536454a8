"""Strands and Arcana as they really are."""
