"""How many Alterances and effects there can be."""

from campaign.core.limits import Capacity

CATALOGUE_LIMIT = Capacity("A catalogue", 10_000, "Alterances")
ALTERANCE_LIMIT = Capacity("A sheet", 50, "Alterances")
EFFECT_LIMIT = Capacity("An Alterance", 10, "effects")
GRANT_LIMIT = Capacity("One grant", 25, "people")
