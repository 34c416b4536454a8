"""The form that ends a session, and the GM's answer."""

from collections.abc import Mapping

from campaign.points.balance_changes import Refill
from campaign.recap.ending import LONGEST_SUMMARY, Ended, EndForm, EndInput
from cogs.dispatch.messages import Field, Form, Reply, custom_id
from cogs.dispatch.text import bold, lines, plain
from cogs.points.replies import balances
from rules.phrasing import series
from rules.points import Points, xp_for

_AWARD_LABELS = {Points.XP: "XP for each hero", Points.STORY: "Story Points for each character"}
_STORY = "ends_story"
_STORY_OPTIONS = {"yes": "Yes, the story ends here"}
_LONGEST_AWARD = 10


def form(asked: EndForm) -> Form:
    summary = Field(
        "summary",
        "What happened, in a line",
        hint="The table sees this, above its recap",
        required=False,
        most=LONGEST_SUMMARY,
    )
    fields = [summary]
    for kind in asked.awards:
        hint = f"For {series(asked.heroes)}"
        fields.append(Field(kind, _AWARD_LABELS[kind], hint, required=False, most=_LONGEST_AWARD))
    if asked.asks_about_story:
        hint = "If so, unspent Drama dice become XP, and are refilled"
        question = "Does the story end here?"
        fields.append(
            Field(_STORY, question, hint, required=False, options=_STORY_OPTIONS, many=True)
        )
    form_id = custom_id("session_end", asked.campaign_id, asked.number)
    return Form(f"End session {asked.number}", form_id, fields)


def typed_in(fields: Mapping[str, str]) -> EndInput:
    return EndInput(
        summary=fields.get("summary", ""),
        awards={kind: fields[kind] for kind in _AWARD_LABELS if kind in fields},
        ends_story=fields.get(_STORY) == "yes",
    )


def ended(done: Ended) -> Reply:
    if done.scene:
        said = [f"**Session {done.number}** has ended, and so has the scene."]
    else:
        said = [f"**Session {done.number}** has ended."]
    if done.posted_in:
        said.append(f"Its recap is in <#{done.posted_in}>.")
    if done.awards and done.heroes:
        said.append(f"{balances(done.awards)} each to {series(map(plain, done.heroes))}.")
    return Reply(lines(*said), lines(*map(_new_story, done.refills)))


def _new_story(refill: Refill) -> str:
    name = bold(refill.name)
    drama = refill.drama
    earned = f"{Points.XP.worded(xp_for(refill.had))} for unspent Drama dice"
    if drama.dice is None:
        return f"{name}: {earned}, and no new ones, as the sheet has no Trait"
    if drama.lacking:
        lacking = series(map(str.title, drama.lacking))
        return f"{name}: {earned}, refilled to {drama.dice}, but the sheet lacks {lacking}"
    return f"{name}: {earned}, refilled to {drama.dice}"
