"""What /undo and the logs say that this feature has done."""

from campaign.core.change_kinds import change_kind

VOID = change_kind("attack_void", "voided an attack on {defender:person}")
