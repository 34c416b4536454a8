"""`python -m benchmarks`."""

import argparse
import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import files, latency, load, neighbours, odds, rolling, workers
from benchmarks.figures import Figure

PARTS = ("latency", "workers", "load", "neighbours", "files", "dice")
QUICK_PARTS = ("latency", "workers")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measure Moirai on 127.0.0.1, and exit with 1 if a figure misses its limit.",
    )
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--quick", action="store_true", help="run latency and workers, briefly")
    parser.add_argument("--json", action="store_true", help="print the figures as one object")
    parser.add_argument("--rate", type=int, default=100, help="the load's commands a second")
    options = parser.parse_args()
    if options.quick and options.only not in (None, *QUICK_PARTS):
        parser.error("--quick only measures latency and workers")

    usual_parts = QUICK_PARTS if options.quick else PARTS
    parts = [options.only] if options.only else usual_parts
    figures: list[Figure] = []
    for part in parts:
        measured = _measure(part, quick=options.quick, rate=options.rate)
        figures += measured
        if not options.json:
            print(*measured, sep="\n", flush=True)
    if options.json:
        print(json.dumps({figure.key: round(figure.value, 2) for figure in figures}))
    return 0 if all(figure.holds for figure in figures) else 1


def _measure(part: str, *, quick: bool, rate: int) -> list[Figure]:
    if part == "dice":
        return [*odds.measure(), *rolling.measure()]
    with TemporaryDirectory(prefix="moirai-benchmark-") as name:
        folder = Path(name)
        match part:
            case "latency":
                effort = latency.QUICK if quick else latency.FULL
                return asyncio.run(latency.measure(folder, effort))
            case "workers":
                return asyncio.run(workers.measure(folder, rounds=7 if quick else 25))
            case "load":
                return asyncio.run(load.measure(folder, rate))
            case "neighbours":
                return asyncio.run(neighbours.measure(folder))
            case _:
                return asyncio.run(files.measure(folder))


if __name__ == "__main__":
    sys.exit(main())
