"""A small campaign for both games, set up through the same actions that the commands use."""

from dataclasses import replace

from sqlalchemy import delete, update

from campaign.alterances import describing, granting
from campaign.alterances.designs import AlteranceInput, GrantOptions
from campaign.campaigns import calendar, management
from campaign.characters import editing
from campaign.characters.editing import SheetChanges
from campaign.characters.writing import Words
from campaign.core.context import Context
from campaign.core.models import Change, Notice, Scene
from campaign.core.users import Identity
from campaign.fights import finding, setting_dice
from campaign.fights import management as fights
from campaign.names import members
from campaign.points import balance_changes
from campaign.scenes import scenes
from campaign.sorte.models import Reading
from campaign.sorte.readings import familiarity
from campaign.sorte.strands import recording, revealing
from campaign.sorte.truth.state import StrandDetails
from rules.strands import Direction, Familiarity, Importance, Mastery, Suit

NAME = "A Wedding in Vodacce"

_FORWARD, _MUTUAL = Direction.FORWARD, Direction.MUTUAL
_TOP, _VERY, _LESS = Importance.TOP, Importance.VERY, Importance.LESS

CAST = {
    "Francesca": Words(
        about="the bride, Don Vito's only daughter",
        secret="She means to run away with Marco before the vows.",
        arcana="Passionate",
    ),
    "Marco": Words(
        about="Don Vito's young secretary",
        secret="He is deep in debt, and sells his master's letters to pay it.",
        arcana="none",
    ),
    "Don Vito": Words(
        about="the host, a silk merchant with a prince's ear",
        secret="His ships are lost, and only this match can save the house.",
        arcana="Proud",
    ),
    "Padre Anselmo": Words(
        about="the Caligari confessor, an old priest",
        secret="Don Vito knows that he was never ordained.\nHe repeats what the bride confesses.",
        notes="Speaks in a whisper, and never sits with his back to a door.",
    ),
    "Lucrezia": Words(
        about="a widowed banker, and an uninvited guest",
        secret="She has bought up Don Vito's debts, and will call them in at midnight.",
    ),
    "Captain Orsini": Words(
        about="the groom, a duellist in the prince's guard",
        secret="Lucrezia paid for his commission, and chose his bride.",
        arcana="Hot-headed",
    ),
}
_BUYER = Words(about="a stranger in a silver mask", secret="It is Lucrezia's steward.")
_GUARDS = Words(about="a Brute Squad of the captain's men")
_GIANINA = """
Brawn 2, Finesse 2, Wits 3, Resolve 2, Panache 2
Arcana 1, Cups 2, Coins 2, Swords 1, Rods 1
Courtier: Dancing 2, Etiquette 3, Fashion 2, Oratory 1, Sincerity 2
Knife: Attack 1, Parry 1
Athlete: Footwork 1
Stiletto 1k2
"""
_TOMAS = """
Brawn 3, Finesse 2, Wits 2, Resolve 2, Panache 3
Survival 3, Prowess 4, Willpower 2
Fencing: Attack 2, Parry 2
Firearms: Attack 1
Athlete: Climbing 2, Footwork 2, Sprinting 1, Throwing 1
Sailor: Balance 2, Knotwork 1, Rigging 1
Rapier 2k2, Pistol 4k3
"""
_ORSINI = """
Brawn 3, Finesse 3, Wits 2, Resolve 2, Panache 3
Fencing: Attack 3, Parry 3
Knife: Attack 2, Parry 2
Athlete: Footwork 2
Commander: Leadership 3, Strategy 2, Tactics 2
Courtier: Dancing 1, Etiquette 2
Rapier 2k2, Main Gauche 1k2
"""
_DUEL = {"Tomas": "2, 5, 8", "Captain Orsini": "3, 6, 9"}  # With their first round's dice.
_FOUND = (
    ("Gianina", "Francesca", Suit.CUPS, StrandDetails(_MUTUAL, "familial", 19, _TOP, _VERY)),
    ("Francesca", "Don Vito", Suit.RODS, StrandDetails(_FORWARD, "authority of a parent", 19)),
    ("Marco", "Don Vito", Suit.COINS, StrandDetails(_FORWARD, "employer and employee", 6)),
    ("Tomas", "Gianina", Suit.RODS, StrandDetails(_FORWARD, "loyalty between friends", 2)),
    ("Don Vito", "Lucrezia", Suit.SWORDS, StrandDetails(_MUTUAL, "cold", 11, _VERY, _TOP)),
    ("Captain Orsini", "Lucrezia", Suit.COINS, StrandDetails(_FORWARD, "debtor and lender", 1)),
    ("Captain Orsini", "Francesca", Suit.CUPS, StrandDetails(_FORWARD, "lust", 0, _VERY, _LESS)),
    ("Tomas", "Captain Orsini", Suit.SWORDS, StrandDetails(_MUTUAL, "hot", 3)),
    (
        "Padre Anselmo",
        "Don Vito",
        Suit.RODS,
        StrandDetails(_FORWARD, "loyalty coerced by threat", 8),
    ),
)
_STILL_SECRET = (
    ("Francesca", "Marco", Suit.CUPS, StrandDetails(_FORWARD, "romantic", 2, _TOP, _LESS)),
    ("Marco", "The Masked Buyer", Suit.COINS, StrandDetails(_FORWARD, "debtor and lender", 1)),
)


def set_up(ctx: Context, strega_player: Identity, other_player: Identity) -> None:
    """The caller becomes the GM."""
    members.remember(ctx, ctx.caller.user)
    management.create(ctx, NAME)
    for name, words in CAST.items():
        editing.create(ctx, name, SheetChanges(npc=True, words=words))
    editing.create(ctx, "The Masked Buyer", SheetChanges(unlisted=True, words=_BUYER))
    editing.edit(ctx, "Captain Orsini", SheetChanges(stats=_ORSINI))
    editing.create(ctx, "Guards", SheetChanges(npc=True, stats="brutes 6, threat 2", words=_GUARDS))
    for name, player, stats, mastery in (
        ("Gianina", strega_player, _GIANINA, Mastery.LACHESIS),
        ("Tomas", other_player, _TOMAS, None),
    ):
        editing.create(ctx, name, SheetChanges(npc=True))
        editing.edit(ctx, name, SheetChanges(stats=stats, mastery=mastery, player=player))
    of_gianina = Words(about="the bride's veiled cousin", notes="Francesca has been crying. Why?")
    editing.edit(ctx, "Gianina", SheetChanges(words=of_gianina))
    of_tomas = Words(about="a Castillian sailor, Gianina's escort", arcana="Loyal")
    editing.edit(ctx, "Tomas", SheetChanges(words=of_tomas))
    balance_changes.refill(ctx, None)

    for first, second, suit, described in (*_FOUND, *_STILL_SECRET):
        recording.record(ctx, first, second, suit, described)
    for first, second, suit, _ in _FOUND:
        revealing.reveal(ctx, "Gianina", (first, second), suit, None)
        calendar.advance(ctx, "9 days")
    familiarity.set_level(ctx, "Gianina", "Marco", Familiarity.DAILY)

    (altered,) = granting.grant_named(ctx, "Tomas", AlteranceInput("Midnight Eyes"), GrantOptions())
    describing.describe(
        ctx, altered.alterance.id, "His eyes are black from lid to lid, and starred."
    )

    ball = Scene(campaign_id=ctx.campaign.id, channel_id=ctx.here, name="The wedding ball")
    ctx.db.add(ball)
    scenes.add(ctx, ", ".join((*CAST, "Gianina", "Tomas")))

    # All that is the story so far: nothing of it waits in an inbox, or can be undone.
    ctx.db.execute(update(Reading).values(unseen=False))
    for log in (Change, Notice):
        ctx.db.execute(delete(log))


def start_duel(ctx: Context, gm: Identity) -> None:
    """The GM does it, whoever asks. It takes the place of any fight here."""
    as_gm = replace(ctx, caller=replace(ctx.caller, user=gm))
    if finding.here_if_any(as_gm):
        fights.end(as_gm)
    duel = fights.start(as_gm, ", ".join(_DUEL))
    for fighter, dice in zip(duel.fighters, _DUEL.values(), strict=True):
        setting_dice.set_dice(as_gm, duel.id, [fighter.id], dice)
    ctx.effects.change_id = None  # An Undo button would take back only the last of those steps.
