"""The export format. Released fields keep their names and meanings.

A record checks all that it can by itself. Rules that span records are in `validation`.
"""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from transfer.archive.fields import require

FORMAT = "moirai-campaign"
VERSION = 7
MOST_PARTS = 10

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

UPGRADES: dict[int, dict[str, Upgrade]] = {}
"""By version and section: what turns a record of the version before into one of that version."""


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="after")
    def _checked(self) -> Self:
        self.check()
        return self

    def check(self) -> None:
        """Refuse fields that contradict each other."""


class Part(Record):
    """Marks one of the files of an export that is too large for a single file."""

    export: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]  # The same in every part of one export.
    number: Annotated[int, Field(ge=1, le=MOST_PARTS)]
    of: Annotated[int, Field(ge=2, le=MOST_PARTS)]

    def check(self) -> None:
        require(self.number <= self.of, "Its number is past the last part.")
