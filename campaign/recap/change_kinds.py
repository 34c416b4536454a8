"""What /undo says that this feature has done."""

from campaign.core.change_kinds import change_kind

END = change_kind("session_end", "ended session {number}")
