"""Several finds that a strega tells the table at once."""

from dataclasses import replace

from campaign.sorte.journals.sharing import SharedFinds
from cogs.dispatch.messages import Reply
from cogs.dispatch.text import bold, lines, paragraphs
from cogs.sorte import wording
from rules.phrasing import counted
from rules.strands import ARCANA


def preview(finds: SharedFinds) -> Reply:
    reply = shared(finds)
    return replace(reply, content=lines("Tell the table this?", reply.content))


def shared(finds: SharedFinds) -> Reply:
    noun = "find" if any(find.suit is ARCANA for find in finds.strands) else "strand"
    heading = f"{bold(finds.strega)} tells of {counted(len(finds.strands), noun)}."
    return Reply(heading, paragraphs(map(wording.described, finds.strands)), private=False)
