"""From what an action returns to a `Reply`. Users' text always goes through `text.plain`."""
