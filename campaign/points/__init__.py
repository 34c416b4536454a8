"""Story Points, Development Points, Portents, Drama dice and XP."""
