"""What /undo and the logs say that this feature has done."""

from campaign.core.change_kinds import change_kind
from campaign.core.phrases import wording

_ORDER = "bearer", "alterance"

# The table may not know an Alterance's name.
GRANT = change_kind(
    "grant",
    "gave {bearer:person} the Alterance {alterance}",
    in_public="gave {bearer} an Alterance",
)
GRANT_TO_SEVERAL = change_kind(
    "grant_several",
    "gave {bearers:people} the Alterance {alterance}",
    in_public="granted an Alterance",  # Some of the bearers may be NPCs, of whom nobody was told.
)
ADVANCE = change_kind(
    "advance",
    "made {alterance} pronounced on {bearer:person}",
    order=_ORDER,
    in_public="made an Alterance pronounced on {bearer}",
)
DESCRIBE = change_kind(
    "describe",
    "described {alterance} on {bearer:person}",
    order=_ORDER,
    in_public="described how the Thae shows on {bearer}",
)
EDIT = change_kind("alterance_edit", "changed {alterance} on {bearer:person}", order=_ORDER)
REMOVE = change_kind("alterance_remove", "took {alterance} from {bearer:person}", order=_ORDER)
DESIGN = change_kind("design", "saved {alterance} in the catalogue")
UPDATE_COPIES = change_kind("design_update", "updated copies of {alterance}")
REMOVE_ENTRY = change_kind("catalogue_remove", "removed {alterance} from the catalogue")
EXPOSE = change_kind("expose", "changed the exposure of {people:people}")

EXPOSED = wording("exposed", "exposure {amount:signed}")
EXPOSED_INTENSELY = wording("exposed_intensely", "exposure intense")
