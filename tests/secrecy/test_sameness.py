"""Secrets that no word gives away, but a difference between two answers would."""

import re

from tests.secrecy.walk import on_screen
from tests.support.sorte import EVERYTHING, PAIR, load, look, read, record


def whole(seen):
    """An answer and its posts, without the numbers in their buttons' ids."""
    screens = [(on_screen(one.stored), one.private, one.pinged) for one in (seen, *seen.posts)]
    return re.sub(r":(\d+|#[0-9a-f]+)", ":", str(screens))


async def test_a_failure_is_the_same_whether_the_strand_is_there_or_not_or_unrecorded(sorte):
    await sorte.ann("character edit", mastery="atropos")
    await sorte.gm("points award", target="Gianina", kind="drama")

    async def everything_she_gets():
        panel = await sorte.ann("readstrand", target="Francesca", other="Marco")
        failure = await read(sorte, 14)
        views = [panel, failure, await look(sorte.ann, failure), await sorte.ann("journal")]
        got = [whole(view) for view in (*views, await sorte.ann("web"))]
        await (await look(sorte.gm, failure)).press("Void")  # So that the next is no repeat.
        return got

    unrecorded = await everything_she_gets()
    await record(sorte, **EVERYTHING)
    assert await everything_she_gets() == unrecorded
    await sorte.gm("strand cut", **PAIR)
    assert await everything_she_gets() == unrecorded


async def test_an_unlisted_name_and_an_unknown_one_get_the_same_reply(sorte):
    await record(sorte, second="Ottavio")

    async def replies(name):
        got = [
            await sorte.ann("character sheet", character=name),
            await sorte.ann("character use", character=name),
            await sorte.ann("journal", person=name),
            await sorte.ann("web", person=name),
            await sorte.ann("history", character=name),
            await sorte.ann("roll", dice="5k3", character=name),
            await sorte.ann("familiarity", person=name, level="daily"),
            await sorte.ann("readstrand", target=name.lower()),
            await sorte.ann("readstrand", target=f"@{name}"),
            await read(sorte, other=name),
        ]
        said = [whole(seen) for seen in got]
        load(sorte, 5)
        said.append(whole(await got[-1].press("Go on")))
        said.append(whole(await sorte.ann("character sheet", character=name)))
        return [re.sub(name, "someone", text, flags=re.IGNORECASE) for text in said]

    assert await replies("Ottavio") == await replies("Ubaldo")
