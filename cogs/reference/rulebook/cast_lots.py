"""Cast Lots and Alterances."""

from collections import Counter
from collections.abc import Iterable

from cogs.reference.topics import RULING, page
from rules import alterances, lots, points
from rules.phrasing import series


def _lots() -> Iterable[str]:
    ways = Counter(cast.lot for cast in lots.EVERY_CAST)
    for lot in lots.Lot:
        casts = [f"{weal} and {woe}" for (weal, woe), made in lots.LOTS.items() if made is lot]
        chance = f"{ways[lot]} in {len(lots.EVERY_CAST)}"
        dice = ", or ".join(casts) or "anything else"
        yield f"**{lot}** ({dice}; {chance}). {lots.MEANING[lot]}"


PAGES = (
    page(
        "Cast Lots",
        f"Roll two d{lots.SIDES}, the WEAL die and then the WOE die. They are never added or "
        "compared. Their combination is the Lot:",
        _lots(),
        keywords="castlots crit fumble waste weal woe",
    ),
    page(
        "Checks",
        "Training against Difficulty settles a Check, and the Lot may then colour or overturn it. "
        "Both are in Tiers, normally 0 to 10. Effective Training is the training plus the Tier "
        f"Shifts that apply. The Disciplines are {series(map(str.title, lots.Discipline))}.",
        "The Rule of Fours can deny a CRIT its automatic success, except on an attack, "
        "and spares a FUMBLE its automatic failure on an easy enough task.",
        f"{RULING} a Check may use any stat or a bare number, and a Discipline that is not on the "
        "sheet is training 0. In an opposed Check the opponent's training is the Difficulty, and "
        "only the acting side casts. Shifts add up, and may leave 0 to "
        "10. A tie succeeds. The Rule of Fours applies when training and "
        f"Difficulty are {lots.FOURS_GAP} or more apart, and the heightened WEAL or WOE still "
        "happens. A campaign can change both of those. A Check that has been cast keeps a shift "
        "that has since left the sheet, but never beside one that may have replaced it.",
        settings=("ties", "fours_gap"),
        keywords="attribute opposed called rule of fours effective training difficulty disciplines",
    ),
    page(
        "Alterances",
        "Enough of the Thae changes a person, whether the exposure is accumulated or intense. A "
        "Gift is beneficial or beautiful, an Aberration detrimental or horrible, and a Parity is "
        "both. Each should show, as a plain manifestation or a small tell, and the player "
        "chooses how. Its effects are of three kinds:",
        [
            "A **Tier Shift** of +1 or −1 on a narrowly relevant Check. "
            "It never changes actual training, its perks or the Lot.",
            "An **altered capability** makes something possible or impossible outright.",
            "An **altered threshold** moves the point where a rule, danger or Check applies.",
        ],
        f"{RULING} {'. '.join(alterances.TYPE_RULE.values())}. A Gift or an Aberration may be "
        "appearance alone. With a gradual onset, effects start when the GM says that it is "
        "pronounced. The starter catalogue is Moirai's own writing.",
        keywords="gift aberration parity tier shift thae onset",
    ),
    page(
        "Story Points",
        "The GM awards Story Points for good play, as when an Alterance complicates life or forces "
        "a hard choice. They convert into Development Points or Portents.",
        f"{RULING} one of either costs {points.CONVERSION_COST}, unless the campaign sets "
        "another price.",
        settings=("development_cost", "portent_cost"),
        keywords="development portents",
    ),
    page(
        "Exposure and tells",
        "The Thae reaches a person a little at a time, or all at once. However it changes them, "
        "it shows: plainly, as a manifestation, or as a tell, a small giveaway for the sharp-eyed.",
        f"{RULING} the GM may keep a secret count of exposure. Reaching the limit "
        f"({alterances.EXPOSURE_LIMIT} unless the campaign sets another), or one intense exposure, "
        "prompts the GM and does nothing else. A grant made from that prompt clears the count. "
        "Anyone who looks sees a manifestation. A tell is known to its player and the GM, who "
        "shows it, without its cause, when someone spots it.",
        settings=("exposure_limit",),
        keywords="expose manifestation tell",
    ),
)
