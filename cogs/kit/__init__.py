"""The Discord plumbing that every cog shares."""
