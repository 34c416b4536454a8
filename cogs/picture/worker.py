"""The drawing subprocess: a job on standard input, a drawing on standard output."""

import os
import sys

from cogs.picture.job import Drawing, Job
from cogs.picture.layout import lay_out
from cogs.picture.lettering import undrawable
from cogs.picture.plate import engrave

NICENESS = 10
# The legend is in English whatever the names are in.
LATIN_SAMPLE = "Cups"


def draw(job: Job) -> Drawing:
    missing = undrawable("".join([LATIN_SAMPLE, job.title, job.subtitle, *job.people]))
    excuse = "Boxes are letters with no font installed." if missing else ""
    footnote = f"{job.caption} {excuse}".strip()
    return Drawing(engrave(lay_out(job), job.title, job.subtitle, footnote).png(), missing)


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    sys.stdout.buffer.write(draw(Job.decode(sys.stdin.buffer.read())).encode())


if __name__ == "__main__":
    main()
