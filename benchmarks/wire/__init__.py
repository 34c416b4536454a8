"""A stand-in for Discord's gateway and REST API on 127.0.0.1, and real bot processes to use it."""
