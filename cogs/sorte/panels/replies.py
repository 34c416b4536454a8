"""The panel that sets up a reading, and its forms."""

from discord import ButtonStyle

from campaign.core import limits
from campaign.sorte.panels.state import AllSuits
from campaign.sorte.panels.views import Panel
from cogs.dispatch.messages import Button, Field, Form, Menu, Reply, Row, custom_id
from cogs.dispatch.rendering import clip
from cogs.dispatch.text import bold, dotted, lines, plain
from cogs.sorte import wording
from rules.phrasing import counted, series
from rules.strands import ARCANA, WHO_THAT_IS, Mastery, Suit

_LONGEST_NAME = 30  # On a button that also shows a pool and a TN.
_MASTERIES = {
    Mastery.CLOTHO.value: "Clotho (Apprentice)",
    Mastery.LACHESIS.value: "Lachesis (Adept)",
    Mastery.ATROPOS.value: "Atropos (Master)",
}


def panel(panel: Panel) -> Reply:
    rows: list[Row] = []
    if not panel.is_whole_scene:
        rows.append(_people_menu(panel))
        if not panel.absentee:  # A message has no room for this and the menu of familiarity.
            control = custom_id("panel_member", panel.draft_id)
            rows.append(Menu("Or pick a member", control, {}, of_members=True))
    rows.append(_absence_menu(panel))
    if panel.absentee:
        rows.append(_familiarity_menu(panel))
    rows += [_suit_buttons(panel), _arcana_buttons(panel) + _people_buttons(panel)]
    head = f"{bold(panel.strega)} looks between {bold(panel.target)} and {_others(panel)}."
    return Reply(lines(head, _what_next(panel)), rows=rows)


def strega_form(draft_id: int, name: str) -> Form:
    fields = [
        Field("name", "Her name", value=name, most=limits.NAME),
        Field("mastery", "Mastery", "How much she sees at a glance", options=_MASTERIES),
        Field("wits", "Wits", "A number, such as 3", most=2),
        Field("knacks", "Knacks", "Such as: cups 2, coins 1, swords 1, rods 1", required=False),
    ]
    return Form("Your strega", custom_id("strega", draft_id), fields)


def name_form(draft_id: int) -> Form:
    field = Field("name", "The other person's name", most=limits.NAME)
    return Form("Read a strand", custom_id("panel_name", draft_id), [field])


def _others(panel: Panel) -> str:
    if panel.is_whole_scene:
        return f"everyone here ({counted(len(panel.others), 'person', 'people')})"
    if not panel.others:
        return "others"
    if len(panel.others) > 1:
        return f"each of {len(panel.others)} people"
    return "herself" if panel.others[0] == panel.strega else bold(panel.others[0])


def _what_next(panel: Panel) -> str:
    if panel.obstacle:
        return plain(panel.obstacle)
    sentences = []
    if tried := [suit.title() for suit in Suit if suit not in panel.pools]:
        sentences.append(f"She has tried {series(tried)} today.")
    if panel.pools and panel.absentee and not panel.familiarity:
        sentences.append(plain(_how_often(panel)))
    elif panel.pools:
        sentences.append("Press a suit to roll.")
    return " ".join(sentences)


def _how_often(panel: Panel) -> str:
    return f"How often does she see {panel.absentee}?"


def _people_menu(panel: Panel) -> Menu:
    if panel.is_sweep:
        people = {name: name for name in panel.people}
        control = custom_id("panel_others", panel.draft_id)
        return Menu("Choose several people", control, people, panel.others, many=True)
    people = {name: f"Other person: {name}" for name in panel.people}
    return Menu("The other person", custom_id("panel_other", panel.draft_id), people, panel.others)


def _absence_menu(panel: Panel) -> Menu:
    nobody = "All are in sight" if panel.is_sweep else "Both are in sight"
    options = {}
    if len(panel.absences) > 1:
        for absent, name in panel.absences.items():
            options[absent.value] = f"{name} is absent" if name else nobody
    return Menu("Who is absent", custom_id("panel_absent", panel.draft_id), options, [panel.absent])


def _familiarity_menu(panel: Panel) -> Menu:
    levels = {level.value: f"She {wording.knows(level, 'them')}" for level in WHO_THAT_IS}
    hints = {level.value: who for level, who in WHO_THAT_IS.items()}
    control = custom_id("panel_familiarity", panel.draft_id)
    return Menu(_how_often(panel), control, levels, [panel.familiarity], hints=hints)


def _suit_buttons(panel: Panel) -> list[Button]:
    labels: dict[str, str] = {}
    for suit, pool in panel.pools.items():
        offer = panel.offers.get(suit)
        labels[suit] = dotted(suit.title(), str(pool), wording.prospect(offer) if offer else None)
    if len(labels) > 1:
        labels[AllSuits.ALL] = "All suits"
    return [
        Button(
            label,
            custom_id("panel_roll", panel.draft_id, choice),
            ButtonStyle.primary if panel.suit in (None, choice) else ButtonStyle.secondary,
        )
        for choice, label in labels.items()
    ]


def _arcana_buttons(panel: Panel) -> list[Button]:
    offer = panel.arcana
    if offer is None:
        return []
    whose = f"Arcana of {clip(panel.target, _LONGEST_NAME)}"
    label = dotted(whose, str(offer.pool), wording.prospect(offer))
    return [Button(label, custom_id("panel_roll", panel.draft_id, ARCANA))]


def _people_buttons(panel: Panel) -> list[Button]:
    typing = Button("Type another name", custom_id("panel_name_form", panel.draft_id))
    if panel.is_sweep:
        return [typing]
    return [Button("Everyone here", custom_id("panel_everyone", panel.draft_id)), typing]
