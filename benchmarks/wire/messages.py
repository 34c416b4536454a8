"""A message that the stand-in has accepted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from discord import MessageFlags

from benchmarks.wire import payloads
from benchmarks.wire.payloads import Json

_EDITABLE = ("content", "embeds", "components")
_ELEMENT = re.compile(r"\*\*.+?\*\*|~~.+?~~|`.+?`|<[@#t].+?>")
_ELEMENTS_DRAWN = 100


@dataclass(frozen=True)
class Upload:
    """The body of a request, and the files that came with it."""

    body: Json
    files: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def changes_something(self) -> bool:
        return any(part in self.body for part in _EDITABLE)

    @property
    def private(self) -> bool:
        return bool((self.body.get("flags") or 0) & MessageFlags.ephemeral.flag)


@dataclass
class Message:
    channel_id: int
    private: bool
    """Fixed when the message is made. No edit changes it."""
    pending: bool = True
    """True while it only says that the bot is thinking."""
    deleted: bool = False
    parts: Json = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    picked: dict[int, list[str]] = field(default_factory=dict, repr=False)
    """By user, what their client shows as picked in its menu. Any update clears it."""
    id: int = field(default_factory=payloads.snowflake)

    def write(self, upload: Upload) -> "Message":
        self.parts |= {part: upload.body[part] for part in _EDITABLE if part in upload.body}
        self.files |= upload.files
        self.pending = False
        self.picked.clear()
        return self

    @property
    def text(self) -> str:
        texts = [self.parts.get("content")]
        for embed in self.parts.get("embeds") or ():
            texts += [embed.get("title"), _as_drawn(embed.get("description") or "")]
        return "\n".join(filter(None, texts))

    @property
    def controls(self) -> list[Json]:
        rows = self.parts.get("components") or ()
        return [control for row in rows for control in row["components"]]

    def button(self, label: str) -> Json | None:
        """The first one whose label starts so."""
        return next(
            (button for button in self.controls if button.get("label", "").startswith(label)), None
        )

    def json(self) -> Json:
        return {
            **payloads.blank_message(),
            **{part: value for part, value in self.parts.items() if value is not None},
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "flags": MessageFlags(ephemeral=self.private, loading=self.pending).value,
        }


def _as_drawn(description: str) -> str:
    """Discord stores it all, but its clients stop after so many markdown elements."""
    undrawn = list(_ELEMENT.finditer(description))[_ELEMENTS_DRAWN:]
    return description[: undrawn[0].start()] if undrawn else description
