"""Adding a strand from a person's page, and what a GM sees after a strand's form."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from discord import ButtonStyle

from campaign.sorte.answers.answering import AnswerResult
from campaign.sorte.strands.editing import Added, EditableStrand, OtherEnds
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails
from cogs.dispatch.messages import MENU, Button, Menu, Reply, Row, custom_id
from cogs.dispatch.text import bold, bullet, lines, paragraphs
from cogs.sorte import wording
from cogs.sorte.answers import replies as answer_replies
from cogs.sorte.strands import forms
from cogs.sorte.strands.forms import Origin
from rules.strands import ABOUT


def add_button(person_id: int) -> Button:
    return Button("Add strand", custom_id("strand_add", person_id))


def other_ends(ends: OtherEnds) -> Reply:
    buttons = [
        Button("Type a name", custom_id("strand_name_form", ends.person_id)),
        wording.page_button(ends.person_id, ends.person),
    ]
    rows: list[Row] = [*_people_menus(ends), buttons]
    return Reply(f"A strand of {bold(ends.person)}. Who is at its other end?", rows=rows)


def suits(strands: Sequence[EditableStrand]) -> Reply:
    """`strands` are one pair's, one for each suit."""
    person_id = strands[0].id.first_id
    pair = f"{bold(strands[0].truth.first)} and {bold(strands[0].truth.second)}"
    buttons = []
    meanings = []
    for strand in strands:
        suit = strand.id.suit
        buttons.append(Button(suit.title(), forms.opener(strand.id, Origin(person_id))))
        meaning = f"**{suit.title()}**: {ABOUT[suit]}"
        meanings.append(bullet(f"{meaning} (already there)" if strand.truth.present else meaning))
    back = Button("Someone else", custom_id("strand_add", person_id))
    return Reply(f"Which suit joins {pair}?", lines(*meanings), [buttons, [back]])


def recorded(result: AnswerResult) -> Reply:
    """Of a strand that was there already, it says only what has changed."""
    truth = result.truth
    if not (truth.present and result.was.present):
        return answer_replies.answered(result)
    before = result.was.described.known
    after = truth.described.known
    changed = {fact: value for fact, value in after.items() if value != before.get(fact)}
    cleared = {fact: value for fact, value in before.items() if fact not in after}
    named = wording.strand(truth.suit, truth.first, truth.second)
    said = [f"Changed {named}." if changed or cleared else f"{named} was recorded so already."]
    said += _sentences(truth, StrandDetails.of(changed))
    if cleared:
        said += ["**No longer recorded**", *_sentences(truth, StrandDetails.of(cleared))]
    return answer_replies.with_what_is_left(lines(*said), result)


def saved(result: AnswerResult, origin: Origin) -> Reply:
    return recorded(result).with_button(origin.way_back(result.truth.first))


def added(added: Added) -> Reply:
    origin = Origin(added.id.first_id)
    reply = recorded(added.result)
    if not added.result.still_asked:  # Questions come with buttons of their own for that.
        describe = Button("Describe it", forms.opener(added.id, origin), ButtonStyle.primary)
        reply = reply.with_button(describe)
    return reply.with_button(origin.way_back(added.result.truth.first))


def changed_meanwhile(now: EditableStrand, typed: StrandDetails | None, origin: Origin) -> Reply:
    truth = now.truth
    wanted = ["No such strand."]
    if typed is not None:
        wanted = _sentences(truth, typed) or ["It is there."]
    reopen = Button("Open it again", forms.opener(now.id, origin), ButtonStyle.primary)
    return Reply(
        "**Not saved:** the strand has changed since you opened the form.",
        paragraphs([f"Now: {wording.described(truth)}", lines("**Your form said**", *wanted)]),
        [[reopen, origin.way_back(truth.first)]],
    )


def _sentences(strand: StrandView, details: StrandDetails) -> list[str]:
    return wording.details(strand.suit, strand.first, strand.second, details)


def _people_menus(ends: OtherEnds) -> Iterator[Menu]:
    def menu(prompt: str, place: int, names: Mapping[int, str]) -> Menu:
        options = {str(other_id): name for other_id, name in names.items()}
        return Menu(prompt, custom_id("strand_other", ends.person_id, place), options)

    yield menu("Someone in the scene", 0, dict(islice(ends.in_scene.items(), MENU)))
    prompt = "Someone else" if ends.in_scene else "Choose someone"
    for start in range(0, len(ends.elsewhere), MENU):
        names = dict(islice(ends.elsewhere.items(), start, start + MENU))
        if len(ends.elsewhere) > MENU:
            yield menu(f"{prompt} ({wording.initials(list(names.values()))})", start + 1, names)
        else:
            yield menu(prompt, start + 1, names)
