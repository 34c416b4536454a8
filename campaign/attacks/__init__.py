"""Attacks, from the roll to the Wound Check. Their table is with the fights that wait on them."""
