"""This feature's lines of /help."""

from campaign.core.settings import Games
from cogs.dispatch.tips import ForPlayers, ForTheGM, tip

tip(
    ForPlayers.STRANDS,
    "`/readstrand` opens a private panel. One form makes your strega.",
    Games.SORTE,
)
tip(
    ForPlayers.STRANDS,
    "Press **Everyone here** and **All suits** to read someone against the whole scene.",
    Games.SORTE,
)
tip(
    ForPlayers.STRANDS,
    "**Importance** then rolls for all her finds at once. **Arcana** shows a Virtue or Hubris.",
    Games.SORTE,
)
tip(
    ForPlayers.STRANDS,
    "`/journal` and `/web` show what she has found. The discount applies by itself.",
    Games.SORTE,
)
tip(
    ForTheGM.STRANDS,
    "When a strega finds something unrecorded, I tell you in private. Press **Answer**.",
    Games.SORTE,
)
tip(
    ForTheGM.STRANDS,
    "Add or change one on a person's `/character sheet`. `/strand list` and `/web` show all.",
    Games.SORTE,
)
