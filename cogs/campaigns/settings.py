"""A campaign's settings in plain words."""

from campaign.campaigns.management import Settings
from campaign.core.settings import AskGM, Games
from rules.lots import Ties
from rules.points import Points
from rules.strands import Details, Retries

_CHOICES: dict[object, str] = {
    Details.SINGLE: "A detail roll gives that detail alone.",
    Details.CUMULATIVE: "A detail roll gives the easier details too.",
    Retries.FREE: "A strega may look for a strand again at once.",
    Retries.DAILY: "A strega has one try at a strand each game day.",
    AskGM.UNRECORDED: "The GM is asked about whatever is not recorded.",
    AskGM.NEVER: "A strand that is not recorded is not there.",
    AskGM.ALWAYS: "Every success waits for the GM.",
    Ties.SUCCEED: "A Check succeeds on a tie.",
    Ties.FAIL: "A Check fails on a tie.",
    Games.BOTH: "The campaign plays both Sorte and Cast Lots.",
    Games.SORTE: "The campaign plays Sorte.",
    Games.LOTS: "The campaign plays Cast Lots.",
}


def in_words(settings: Settings) -> dict[str, str]:
    """By the name of its option, each setting that bears on the campaign's games."""
    sentences = {"games": _CHOICES[settings.games]}
    if settings.games.includes(Games.SORTE):
        sentences |= _of_sorte(settings)
    if settings.games.includes(Games.LOTS):
        sentences |= _of_lots(settings)
    return sentences


def _of_sorte(settings: Settings) -> dict[str, str]:
    return {
        "details": _CHOICES[settings.details],
        "retries": _CHOICES[settings.retries],
        "ask_gm": _CHOICES[settings.ask_gm],
        "gm_channel": _gm_channel(settings.gm_channel),
    }


def _of_lots(settings: Settings) -> dict[str, str]:
    development_cost = Points.STORY.worded(settings.development_cost)
    portent_cost = Points.STORY.worded(settings.portent_cost)
    return {
        "ties": _CHOICES[settings.ties],
        "fours_gap": _rule_of_fours(settings.fours_gap),
        "development_cost": f"A Development Point costs {development_cost}.",
        "portent_cost": f"A Portent costs {portent_cost}.",
        "exposure_limit": _exposure_limit(settings.exposure_limit),
    }


def _gm_channel(channel_id: int | None) -> str:
    if channel_id:
        return f"Notices and questions go to <#{channel_id}>."
    return "Notices and questions go to the table."


def _rule_of_fours(gap: int) -> str:
    if gap:
        return f"The Rule of Fours applies at a gap of {gap}."
    return "The Rule of Fours is off."


def _exposure_limit(limit: int) -> str:
    if limit:
        return f"Exposure prompts the GM at {limit}."
    return "Exposure has no limit."
