import pytest

from rules.matching import near_miss, suggest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wtis", "wits"),
        ("Wit", "wits"),
        ("reputashon", "reputation"),
        ("wine", None),
        ("fencing", None),
        ("", None),
    ],
)
def test_near_miss(typed, meant):
    assert near_miss(typed, ["wits", "cups", "reputation"]) == meant


def test_only_close_names_are_suggested():
    assert suggest("Fransesca", ["Marco", "Francesca"]) == " Did you mean Francesca?"
    assert suggest("Vito", ["Marco", "Francesca"]) == ""
    assert suggest("intution", ["intuition", "intuition"]) == " Did you mean intuition?"
