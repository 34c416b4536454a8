"""What /undo and the logs say that this feature has done."""

from campaign.core.change_kinds import change_kind
from campaign.core.phrases import wording

_ORDER = ("character", "points")  # Of the stored values, where the words have them otherwise.

AWARD = change_kind("award", "gave {character:person} {points:points}")
DEDUCT = change_kind("deduct", "took {points:points} from {character:person}", order=_ORDER)
# The table may not know that an NPC was among the people.
AWARD_EACH = change_kind(
    "award_each", "gave {people:people} {points:points} each", in_public="awarded {points}"
)
DEDUCT_EACH = change_kind(
    "deduct_each", "took {points:points} each from {people:people}", in_public="took back {points}"
)
SPEND = change_kind(
    "spend", "spent {points:points} for {character:person}", order=_ORDER, only_gm_undoes=True
)
CONVERT = change_kind("convert", "bought {points:points} for {character:person}", order=_ORDER)
REFILL = change_kind("refill", "refilled the Drama dice")

# The causes of an entry in the ledger.
SPENT = wording("spent", "spent")
CONVERTED = wording("converted", "converted")
REFILLED = wording("refilled", "refilled")
TAKEN_BACK = wording("taken_back", "taken back")
FOR_SESSION = wording("for_session", "session {number}")
UNSPENT_DRAMA = wording("unspent_drama", "unspent Drama dice")
MERGED = wording("merged", "merged")
FOR_ALTERANCE = wording("for_alterance", "{alterance}")
