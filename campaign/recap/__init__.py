"""Sessions, and the recap of each, which is made from the other features' logs."""
