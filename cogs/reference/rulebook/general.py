"""What holds in either game."""

from cogs.reference.topics import for_lots, for_sorte, page
from rules import alterances, lots, notation, odds, points

PAGES = (
    page(
        "Sheets",
        "A sheet holds any stats that you give it: each a name and a whole number. Add or change "
        "them with `/character edit`, or press **Edit** on the sheet to paste them all. A roll "
        "can then use a stat by its name.",
        keywords="stats character sheet",
    ),
    page(
        "Secret and blind rolls",
        "A secret roll is seen by its roller and the GM, and a blind one by the GM alone. The "
        "table hears only that it was made. **Reveal** shows it to everyone.",
        keywords="visibility hidden",
    ),
    page(
        "Dice notation",
        [
            for_sorte("`5k3`, `5g3`, `7k4+5`: Roll & Keep"),
            for_sorte("`wits+cups`: Trait + Knack from your sheet"),
            for_sorte(
                "`5k3+1k1`, `brawn+2k2`: pools add up, and a stat beside a pool adds rolled dice"
            ),
            "`2d6+3`, `d%`, `(1d6+2)*2`: ordinary dice",
            "`d20+luck`: ordinary dice plus a stat from your sheet",
            "`4d6kh3`, `2d20kl1`, `4d6d1`: keep the highest or lowest, or drop the lowest",
            "`d6!`: ordinary dice that explode",
            "`lunge`, `lunge+5`: a macro, saved with `/macro save`, goes wherever its dice could",
            "`3#2d6`: the same roll three times",
            "`d20 attack; 2d6 damage`: two rolls in one answer",
            "`d20 tn 15 climb the wall`: a TN and a label",
        ],
        "Words after the dice are a label, unless they look like more dice (`t7`, `+2`, `drop "
        "lowest`). After a `#`, anything is a label.",
        f"A roll is at most {notation.MOST_CHARACTERS} characters, {notation.MOST_DICE} dice, "
        f"{notation.MOST_SIDES:,} sides and {notation.MOST_REPEATS} repeats. `/odds` takes any "
        f"pool, and ordinary dice with up to {odds.MOST_FACES:,} faces in all "
        f"({odds.MOST_FACES_WHEN_KEEPING} when only some are kept).",
        keywords="roll syntax odds macro macros",
    ),
    page(
        "Settings",
        "A GM changes these with `/campaign settings`. The first choice is the default.",
        [
            "**Games**: speak both games' words, or only one's",
            for_sorte("**Details**: a detail roll gives that detail alone, or the easier ones too"),
            for_sorte(
                "**Retries**: a strega may try a strand again at once, or once each game day"
            ),
            for_sorte(
                "**Asking the GM**: about what is not recorded; never, so that an unrecorded "
                "strand is not there; or always, so that a quick answer betrays no preparation"
            ),
            for_sorte(
                "**GM channel**: notices and questions go to the table, or to a hidden channel"
            ),
            for_lots("**Ties**: a Check succeeds on a tie, or fails"),
            for_lots(f"**Rule of Fours**: at a gap of {lots.FOURS_GAP}, at any other, or off"),
            for_lots(
                "**Costs**: a Development Point and a Portent each cost "
                f"{points.CONVERSION_COST} Story Point, or more"
            ),
            for_lots(f"**Exposure limit**: {alterances.EXPOSURE_LIMIT}, any other count, or none"),
        ],
        settings=(
            "games",
            "details",
            "retries",
            "ask_gm",
            "gm_channel",
            "ties",
            "fours_gap",
            "development_cost",
            "portent_cost",
            "exposure_limit",
        ),
    ),
)
