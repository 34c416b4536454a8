"""A small campaign for both games, set up through the same actions that the commands use."""

from campaign import calendar, campaigns
from campaign.people import characters, points
from campaign.people.characters import Changes
from campaign.sorte import searches, strands
from campaign.sorte.truth import Described
from campaign.table import Table
from campaign.thae import alterances
from campaign.thae.alterances import Arrival, Wording
from campaign.values import Identity
from rules.strands import Direction, Familiarity, Importance, Mastery, Suit

NAME = "A Wedding in Vodacce"

_FORWARD, _MUTUAL = Direction.FORWARD, Direction.MUTUAL
_TOP, _VERY, _LESS = Importance.TOP, Importance.VERY, Importance.LESS

_CAST = ("Francesca", "Marco", "Don Vito", "Padre Anselmo", "Lucrezia", "Captain Orsini")
_FOUND = (
    ("Gianina", "Francesca", Suit.CUPS, Described(_MUTUAL, "familial", 19, _TOP, _VERY)),
    ("Francesca", "Don Vito", Suit.RODS, Described(_FORWARD, "authority of a parent", 19)),
    ("Marco", "Don Vito", Suit.COINS, Described(_FORWARD, "employer and employee", 6)),
    ("Tomas", "Gianina", Suit.RODS, Described(_FORWARD, "loyalty between friends", 2)),
    ("Don Vito", "Lucrezia", Suit.SWORDS, Described(_MUTUAL, "cold", 11, _VERY, _TOP)),
    ("Captain Orsini", "Lucrezia", Suit.COINS, Described(_FORWARD, "debtor and lender", 1)),
    ("Captain Orsini", "Francesca", Suit.CUPS, Described(_FORWARD, "lust", 0, _VERY, _LESS)),
    ("Tomas", "Captain Orsini", Suit.SWORDS, Described(_MUTUAL, "hot", 3)),
    ("Padre Anselmo", "Don Vito", Suit.RODS, Described(_FORWARD, "loyalty coerced by threat", 8)),
)
_STILL_SECRET = (
    ("Francesca", "Marco", Suit.CUPS, Described(_FORWARD, "romantic", 2, _TOP, _LESS)),
    ("Marco", "The Masked Buyer", Suit.COINS, Described(_FORWARD, "debtor and lender", 1)),
)


def set_up(table: Table, strega_player: Identity, other_player: Identity) -> None:
    """The table's caller becomes the GM."""
    table.remember(table.caller.user)
    campaigns.create(table, NAME)
    for name in _CAST:
        characters.create(table, name, Changes(npc=True))
    gianina = "wits 3, resolve 2, cups 2, coins 2, swords 1, rods 1"
    tomas = "brawn 3, finesse 2, wits 2, survival 3, prowess 4, willpower 2"
    for name, player, stats, mastery in (
        ("Gianina", strega_player, gianina, Mastery.LACHESIS),
        ("Tomas", other_player, tomas, None),
    ):
        characters.create(table, name, Changes(npc=True))
        characters.edit(table, name, Changes(stats=stats, mastery=mastery, player=player))
    points.refill(table, None)

    for first, second, suit, described in (*_FOUND, *_STILL_SECRET):
        strands.record(table, first, second, suit, described)
    for first, second, suit, _ in _FOUND:
        strands.reveal(table, ("Gianina", first, second), suit, None)
        calendar.advance(table, "9 days")
    searches.set_familiarity(table, "Gianina", "Marco", Familiarity.DAILY)

    altered = alterances.grant_named(table, "Tomas", Wording("Midnight Eyes"), Arrival())
    alterances.describe(table, altered.borne.id, "His eyes are black from lid to lid, and starred.")
