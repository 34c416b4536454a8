"""Strands as they are, and as each strega has seen them.

Each folder uses only those before it: truth, readings, journals, answers, strands, sweeps, hunts,
panels.
"""
