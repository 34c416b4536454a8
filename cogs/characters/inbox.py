"""News of a sheet, in an inbox and in a nudge."""

from campaign.characters.inbox import LostCharacter, SheetNews
from campaign.core.news import SheetFact, SheetPart
from campaign.core.sheet_news import HandedOver
from campaign.names.inbox import LetteredNPC
from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.text import aside, bold, bullet, lines, plain
from cogs.dispatch.wordings import Pointer, inbox_item, nudge
from cogs.sorte import wording
from rules.phrasing import counted
from rules.points import Points
from rules.stat_names import titled
from rules.strands import Familiarity

_MOST_FACTS = 8


@inbox_item.register
def sheet_news(item: SheetNews) -> Pointer:
    name = bold(item.name)
    head = f"{name} is now yours." if item.gained else f"{name}'s sheet has changed."
    facts = [bullet(_fact(fact)) for fact in item.facts[-_MOST_FACTS:]]
    earlier = len(item.facts) - len(facts)
    more = aside(f"And {counted(earlier, 'earlier change')}.") if earlier else ""
    sheet = Button("Sheet", custom_id("sheet_open", item.character_id))
    return Pointer(lines(head, *facts, more), sheet)


@inbox_item.register
def lost_character(item: LostCharacter) -> Pointer:
    name = bold(item.name) if item.name else "A character"
    return Pointer(f"{name} is no longer yours.")


@inbox_item.register
def lettered_npc(item: LetteredNPC) -> Pointer:
    taken = f"A player's character took the name of the unlisted NPC {bold(item.old_name)}."
    if item.name is None:
        return Pointer(f"{taken} That NPC has since been deleted.")
    if item.name == item.old_name:
        return Pointer(f"{taken} The NPC has since got it back.")
    return Pointer(f"{taken} The NPC is now {bold(item.name)}.")


@nudge.register
def handed_over(handover: HandedOver) -> Pointer:
    if handover.gained:
        return Pointer("A character has been handed to you.")
    return Pointer("A character is no longer yours.")


def _fact(fact: SheetFact) -> str:
    before = fact.before
    after = fact.after
    match fact.part:
        case SheetPart.ALTERANCE:
            return f"{plain(fact.name or 'Strange signs')}: {_new_gone_or_changed(fact)}"
        case SheetPart.ABOUT | SheetPart.NOTES | SheetPart.ARCANA:
            return f"{fact.part.title()}: {_new_gone_or_changed(fact)}"
        case SheetPart.FORMER_STAT:
            stat = plain(titled(fact.name))
            return f"{stat} is no longer a stat. The stat said {before}; the real count is {after}"
        case SheetPart.POINTS:
            amount = int(after or 0) - int(before or 0)
            sign = "−" if amount < 0 else "+"
            return f"{sign}{Points(fact.name).worded(abs(amount))}"
        case SheetPart.FAMILIARITY:
            if after is None:
                return f"How often she sees {plain(fact.name)} is not recorded"
            return f"She {wording.knows(Familiarity(after), fact.name)}"
        case SheetPart.WOUNDS:
            return f"{fact.name.title()} Wounds: {before or 0} → {after or 0}"
        case SheetPart.REFILL:
            if after is None:
                return "Refill undone"
            return f"Refilled to {Points(fact.name).worded(int(after))}"
    what = fact.name or fact.part
    return plain(f"{what.title()}: {before or 'none'} → {after or 'none'}")


def _new_gone_or_changed(fact: SheetFact) -> str:
    if fact.before is None:
        return "new"
    return "gone" if fact.after is None else "changed"
