"""One search for one strand or Arcana: its TN, its dice, and what the strega sees."""
