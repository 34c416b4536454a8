"""Strands, in a recap."""

from campaign.sorte.recap import StrandSeen
from campaign.sorte.truth.arcana import ArcanaView
from cogs.dispatch.text import plain
from cogs.dispatch.wordings import RecapLine, recap_item
from cogs.sorte import wording
from rules.phrasing import counted
from rules.strands import Importance, direction_sentence


@recap_item.register
def strand_seen(seen: StrandSeen) -> RecapLine:
    """Such as "Marco loves Francesca (Cups, romantic)". The page of either has the rest."""
    strand = seen.strand
    if isinstance(strand, ArcanaView):
        text = f"{plain(strand.person)}'s Arcana, {wording.arcana_name(strand)}"
        return RecapLine(f"{plain(seen.strega)} saw", text, stands_alone=True)
    known = strand.described
    suit = strand.suit.title()
    first = plain(strand.first)
    second = plain(strand.second)
    details = []
    if known.direction:
        text = direction_sentence(strand.suit, known.direction, first, second)
        details.append(suit)
    else:
        text = f"{suit} between {first} and {second}"
    if known.flavor:
        details.append(plain(known.flavor))
    if known.age:
        details.append(f"{counted(known.age, 'year')} old")
    for name, importance in ((first, known.importance_first), (second, known.importance_second)):
        if importance is Importance.TOP:
            details.append(f"in {name}'s top three")
    if details:
        text = f"{text} ({', '.join(details)})"
    return RecapLine(f"{plain(seen.strega)} saw", text, stands_alone=True)
