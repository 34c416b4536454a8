"""A recap that is too tall for a phone leaves items out, but never just one."""

import pytest

from campaign.alterances.recap import Altered
from campaign.core.recaps import Item
from cogs.alterances import recap  # noqa: F401  It words the items.
from cogs.recap.fitting import fitted


@pytest.mark.parametrize(("count", "ending"), [(2, "Tomas gained Gills"), (3, "and 2 more")])
def test_a_lone_item_is_shown_in_place_of_and_1_more(count, ending):
    item = Item(Altered(bearer="Tomas", alterance="Gills", only_signs=False), ("Tomas",))
    layout = fitted([item] * count, height=1)
    assert layout.text.endswith(ending)
    assert layout.is_whole == (count == 2)
