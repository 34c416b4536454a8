"""How fast Moirai is, each figure beside its limit. Run `python -m benchmarks --help`."""
