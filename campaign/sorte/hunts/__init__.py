"""Rolling for one detail of several finds with one press.

Ruling: a hunt is only many single rolls asked for at once.
"""
