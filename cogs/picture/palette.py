"""Silk and gilt on midnight. The picture brings its own ground, so it suits either theme."""

from rules.strands import COLOUR, Suit

NIGHT = "#14101f"
GLOW = "#6a4a9a07"
GILT = "#c9a45c"
FAINT_GILT = "#c9a45c24"
BRIGHT_GILT = "#f0d595"
VELLUM = "#f4ead2"
PLAQUE = "#2b2139"
INK = "#24160e"

# They differ in lightness too, red darkest and yellow lightest, for eyes that confuse the hues.
_SILKS = {"red": "#f2504b", "blue": "#5aa5ff", "green": "#5fd6a0", "yellow": "#ffdc55"}
SILK = {suit: _SILKS[COLOUR[suit]] for suit in Suit}
