"""What /undo and the logs say that this feature has done."""

from campaign.core.change_kinds import change_kind
from campaign.core.phrases import wording

EDIT = change_kind("edit", "edited {character:person}: {edits:phrases}")
EDIT_AND_SPEND = change_kind("edit_and_spend", EDIT.text, only_gm_undoes=True)  # As any spending.
USE = change_kind("use", "switched characters")
DELETE = change_kind("delete", "deleted {character:person}", has_many_rows=True)
MERGE = change_kind("merge", "merged {character:person} into {kept:person}", has_many_rows=True)

MADE = wording("made", "made")
HANDED_OVER = wording("handed_over", "handed over")
MERGED_WITH = wording("merged_with", "merged with {character:person}")
RETIRED = wording(
    "retired", "deleted, Name {before:person} → {after:person}, kept as an unlisted NPC"
)
WORDS_CHANGED = {
    "about": wording("about_changed", "about edited"),
    "secret": wording("secret_changed", "secret edited"),
    "notes": wording("notes_changed", "notes edited"),
    "arcana": wording("arcana_changed", "Arcana edited"),
}
FORMER_STAT = wording("former_stat", "the stat {stat} said {said}, and the real count was {real}")

# The causes of an entry in the ledger.
ON_THE_SHEET = wording("on_the_sheet", "set on the sheet")
STARTING = wording("starting", "to start with")
