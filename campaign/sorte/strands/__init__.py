"""/strand set, cut, reveal and list, and the strands on a person's page."""
