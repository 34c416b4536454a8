"""Discord only: parse options, call one action, draw the answer."""
