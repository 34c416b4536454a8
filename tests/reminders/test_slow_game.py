"""A game by post, in which nobody uses the bot unless something has reached them."""

from tests.support.attacks import latest
from tests.support.nudges import dms, follow_ups
from tests.support.sorte import HOUR, look, read

NO_LOT = 3, 4


class Phones:
    """Every notification that the bot causes: a ping, a private follow-up or a DM."""

    def __init__(self, game):
        self.game = game
        self.people = {"gm": game.gm, "ann": game.ann, "ben": game.ben}
        self.seen = set()
        self.take()

    def take(self):
        """Whose phone has rung since last time, once for each ring."""
        backend = self.game.env.backend
        rung = []
        for name, person in self.people.items():
            dm_ids = {dm.id for dm in dms(person)}
            for messages in backend.messages.values():
                for message in messages.values():
                    is_for_them = message.id in dm_ids or person.id in message.ping_user_ids
                    if is_for_them and (name, message.id) not in self.seen:
                        self.seen.add((name, message.id))
                        rung.append(name)
        return rung

    async def after(self, hours):
        await self.game.env.advance_time(hours * HOUR)
        return self.take()


async def test_three_days_in_which_each_thing_reaches_whoever_must_act_once(sorte):
    gm, ann, ben = sorte.gm, sorte.ann, sorte.ben
    await gm("calendar pace", pace="realtime")
    await gm("alter", target="Marco", name="Gills", bonus="diving", due="3 days")
    phones = Phones(sorte)

    # A called Check. The GM reads its card, and presses nothing.
    (card,) = (await gm("check", attribute="survival", difficulty=3)).posts
    assert await phones.after(4) == ["ann", "ben"]
    sorte.dice.load(*NO_LOT, *NO_LOT)
    await ann.presses(card, "Cast")
    assert await phones.after(4) == []
    await ben.presses(card, "Cast")
    assert await phones.after(4) == ["gm"]
    assert "1 success and 1 failure" in dms(gm)[-1]

    # Calling the next one shows that the GM has seen it.
    (card,) = (await gm("check", attribute="prowess", who="Tomas")).posts
    assert await phones.after(4) == ["ben"]
    await ben.presses(card, "Cast")
    assert await phones.after(4) == ["gm"]
    await (await gm.presses(card, "Resolve")).fill(difficulty="2")
    assert await phones.after(4) == ["ben"]

    # A Resolve of a player's own Check.
    check = await ben("castlots", attribute="survival")
    assert await phones.after(4) == ["gm"]
    await sorte.restart()
    await (await gm.presses(check, "Resolve")).fill(difficulty="2")
    assert await phones.after(4) == ["ben"]

    # A reading.
    reading = await read(sorte)
    assert await phones.after(4) == ["gm"]
    (question,) = (await look(gm, reading)).posts
    await question.press("No such strand")
    assert await phones.after(4) == ["ann"]
    await look(ann, reading)

    # An attack.
    await gm("character edit", character="Marco", stats="brawn 2, finesse 2, attack (fencing) 1")
    await gm("character edit", character="Tomas", stats="brawn 3, wits 2, resolve 2, footwork 1")
    sorte.dice.load(9, 8, 1)
    await gm("attack", target="Tomas", character="Marco")
    assert await phones.after(4) == ["ben"]
    sorte.dice.load(1, 1, 1, 1, 5, 5, 5)  # Two Flesh Wounds, and a Wound Check that bears them.
    await latest(sorte, ben).press("Take it")
    assert await phones.after(27) == []

    # An onset, at the end of the third day.
    await sorte.restart()
    assert await phones.after(2) == ["gm"]
    await (await gm("inbox")).press("Advance")
    assert await phones.after(48) == []


async def test_news_that_a_dm_held_back_is_not_lost_by_looking_at_other_news(sorte):
    (card,) = (await sorte.gm("check", attribute="survival", who="Tomas", difficulty=3)).posts
    await sorte.env.advance_time(HOUR)
    await sorte.ben.presses(card, "Cast")
    await read(sorte)
    assert len(dms(sorte.gm)) == 1
    (line,) = follow_ups(await sorte.gm.presses(card, "Look"), sorte.gm)
    assert "Francesca" in await line.press("Inbox")
