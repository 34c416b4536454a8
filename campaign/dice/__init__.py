"""Rolls and Checks, and their history."""
