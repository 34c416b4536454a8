"""Characters: their names, sheets and points."""
