"""/forgetme."""

from campaign.privacy import forgetting
from cogs.dispatch.cog import Cog, command
from cogs.dispatch.messages import Reply
from cogs.dispatch.request import Request
from rules.phrasing import counted


class Privacy(Cog):
    @command()
    async def forgetme(self, request: Request) -> Reply:
        """Remove your Discord identity from this server's data, after asking"""
        new_npcs = await request.write(forgetting.forget_caller)
        sentences = ["You are forgotten here, until you use the bot again."]
        if new_npcs:
            sentences.append(f"The GM now plays {counted(new_npcs, 'character')} of yours.")
        return Reply(" ".join(sentences))
