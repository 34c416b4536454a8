"""The page on which /help opens, and this feature's own line."""

from campaign.core.settings import Games
from cogs.dispatch.tips import ForPlayers, tip

_CAST_LOTS = "`/castlots` throws the WEAL and WOE dice. Add `attribute` for a Check."
_READ_STRAND = "`/readstrand` lets a strega see what ties two people."
_ALTER = "`/alter` lets the GM give someone an Alterance."

MAIN_COMMANDS = {
    Games.BOTH: (_CAST_LOTS, _READ_STRAND, _ALTER),
    Games.LOTS: (_CAST_LOTS, "`/check` lets the GM call one Check of the whole party.", _ALTER),
    Games.SORTE: (
        "`/roll` rolls from your sheet. Type a few letters of a Knack.",
        _READ_STRAND,
        "`/attack` rolls to hit, and deals the wounds.",
    ),
}
FIRST_STEP = "New here? `/character create` makes your character."

tip(ForPlayers.KEEP_UP, "`/rules` looks up any rule.")
