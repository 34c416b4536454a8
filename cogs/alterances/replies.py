"""The answers about an Alterance that is granted, edited or described, and the catalogue."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.alterances.bearers import AlteranceView
from campaign.alterances.catalogue import Listing
from campaign.alterances.describing import Description, SpottedTell
from campaign.alterances.granting import GrantResult
from campaign.core import limits
from cogs.alterances import wording
from cogs.dispatch.messages import (
    MENU,
    ROW,
    Button,
    Field,
    Form,
    Post,
    Reply,
    buttons_or_menu,
    custom_id,
    page_buttons,
)
from cogs.dispatch.text import bold, bullet, dotted, lines, paragraphs, plain, small, tally
from rules.phrasing import series


def granted(results: Sequence[GrantResult]) -> Reply:
    """The GM's private answer, for copies of one Alterance. Each announcement is a card."""
    first = results[0]
    held = first.alterance
    bearers = series(bold(result.alterance.bearer) for result in results)
    verb = "has" if len(results) == 1 else "have"
    content = lines(f"{bearers} {verb} {bold(held.title)}.", _onset(first), _untold(results))
    is_in_announcement = held.pronounced and any(result.is_announced for result in results)
    reply = Reply(content, "" if is_in_announcement else _design_of(held))
    if not held.pronounced:
        labels = {result.alterance.id: result.alterance.bearer for result in results}
        reply = replace(reply, rows=[buttons_or_menu("Advance", "onset_advance", labels)])
    if not first.replaced:
        return reply
    replaced = [bullet(wording.effect(effect)) for effect in first.replaced]
    body = paragraphs([reply.body, lines("**Your effects replace these**", *replaced)])
    reply = replace(reply, body=body)
    if len(results) > 1:
        return reply
    return reply.with_button(Button("Add them back", custom_id("effects_back", held.id)))


def advanced(result: GrantResult) -> Reply:
    held = result.alterance
    news = f"{bold(held.title)} is now pronounced on {bold(held.bearer)}, and its effects start."
    return Reply(lines(news, _untold([result])), "" if result.is_announced else _design_of(held))


def _onset(result: GrantResult) -> str:
    if result.alterance.pronounced:
        return ""
    if result.due:
        return f"Only signs show for now. It is due on {result.due}, and I will remind you."
    return "Only signs show until you advance it."


def _untold(results: Sequence[GrantResult]) -> str:
    untold = [result.alterance for result in results if not result.is_announced]
    if not untold:
        return ""
    if len(untold) < len(results):
        return f"The table has not been told of {series(plain(held.bearer) for held in untold)}."
    if any(held.player_id for held in untold):
        return "The table has not been told."
    return "Nobody has been told."


def edited(held: AlteranceView) -> Reply:
    return Reply(f"Changed, for {bold(held.bearer)} alone.", _design_of(held))


def onsets(due: Sequence[AlteranceView]) -> Reply:
    listed = [bullet(f"{bold(held.title)} on {bold(held.bearer)}") for held in due[:MENU]]
    labels = {held.id: f"{held.title} on {held.bearer}" for held in due}
    return Reply(
        "These onsets are due. Nothing advances until you say, and they wait in `/inbox`.",
        lines(*listed),
        [buttons_or_menu("Advance", "onset_advance", labels, ROW)],
    )


def described(description: Description) -> Reply:
    held = description.alterance
    content = lines(f"The Thae shows on {bold(held.bearer)}:", f"> {plain(held.looks)}")
    if held.tell:
        who_knows = "That is a tell: only its player and the GM know of it."
        if description.was_seen:
            who_knows = (
                "That is a tell, but the table has already seen those words. "
                "Describe it in others to keep it secret."
            )
        return Reply(lines(content, small(who_knows)))
    if description.is_news and not held.pronounced:
        # Anyone can open a public answer to see its options, and a GM's hold the secret name.
        return Reply("The table now sees the signs.").then(Post(Reply(content)))
    return Reply(content, private=not description.is_news)


def describe_form(held: AlteranceView) -> Form:
    kind = Field(
        "kind",
        "Is it plain to see?",
        value="tell" if held.tell else "manifestation",
        required=False,
        options={"manifestation": "A manifestation", "tell": "A tell"},
        hints={
            "manifestation": "Plain to anyone who looks at you",
            "tell": "A small giveaway. The GM shows it when someone spots it",
        },
    )
    return Form(held.title, custom_id("describe", held.id), [_appearance_field(held), kind])


def spotted(tell: SpottedTell) -> Reply:
    content = lines(f"You notice something about {bold(tell.bearer)}:", f"> {plain(tell.looks)}")
    return Reply(content, private=False)


def catalogue(listing: Listing) -> Reply:
    page = listing.designs
    title = wording.PLURALS[listing.type] if listing.type else "The catalogue"
    content = lines(
        dotted(bold(title), tally(page, "entry", "entries")),
        small("The starter entries are Moirai's own writing, not the game's."),
    )
    buttons = page_buttons(page, "catalogue", listing.type)
    return Reply(content, paragraphs(map(wording.design, page.items)), [buttons])


def _design_of(held: AlteranceView) -> str:
    return wording.design(held.design, held.looks) if held.design else ""


def _appearance_field(held: AlteranceView) -> Field:
    if held.pronounced and held.design:
        label = "How does it show?"
        hint = "The choice is yours."
        value = held.looks or held.design.appearance
    else:
        label = "How do the first signs show?"
        hint = "Something small: the full change comes later."
        value = held.looks
    return Field("appearance", label, hint=hint, value=value, most=limits.TEXT)
