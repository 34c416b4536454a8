"""All that a strega has seen, and that the table was told, as a journal and as a web."""
