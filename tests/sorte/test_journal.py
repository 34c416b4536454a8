"""/journal: what she saw then."""

import re

from tests.support.sorte import EVERYTHING, PAIR, label, offered, read, record, study


async def test_it_is_what_she_saw_until_she_reads_again(sorte):
    await sorte.ann("character edit", mastery="atropos")
    await record(sorte, **EVERYTHING)
    await study(await read(sorte), "Age")
    await sorte.gm("calendar advance", amount="2 years")
    before = await sorte.ann("journal")
    assert before.private
    for fact in ("Francesca loves Marco", "romantic", "7 years", "1 Primus 1668"):
        assert fact in before

    await record(sorte, direction="backward", flavor="lust")
    await read(sorte, 5)
    assert (await sorte.ann("journal")).text == before.text
    await read(sorte, target="Marco", other="Francesca")
    after = await sorte.ann("journal")
    for fact in ("Marco loves Francesca", "lust", "7 years", "1 Primus 1670"):
        assert fact in after
    assert "romantic" not in after


async def test_a_cut_shows_only_when_she_looks_and_a_new_strand_starts_afresh(sorte):
    await record(sorte, **EVERYTHING)
    await study(await read(sorte), "Flavor")
    before = await sorte.ann("journal")
    await sorte.gm("strand cut", **PAIR)
    unaware = await sorte.ann("journal")
    assert (unaware.text, unaware.buttons) == (before.text, before.buttons)
    await read(sorte)
    assert "no such strand" in await sorte.ann("journal")
    await record(sorte)
    await read(sorte)
    afresh = await sorte.ann("journal")
    assert ("no such strand" in afresh, "romantic" in afresh) == (False, False)


async def test_it_says_how_long_the_discount_lasts_and_opens_a_find_by_name(sorte):
    await record(sorte, **EVERYTHING)
    await read(sorte)
    journal = await sorte.ann("journal")
    assert "Seen 1 Primus 1668 · −5 TN until 1 Primus 1669" in journal
    assert (journal.options, journal.buttons) == (["Cups: Francesca and Marco"], ["Share these"])
    opened = await journal.choose("Marco")
    assert "TN 25" in label(opened, "Flavor")
    assert "romantic" in await study(opened, "Flavor", 25)
    assert offered(opened) == ["Direction", "Age", "Importance"]
    assert "Journal of Gianina" in await opened.press("Back to the journal")

    await sorte.gm("calendar advance", amount="365 days")
    later = await sorte.ann("journal")
    assert "TN until 1 Primus 1669" in later
    assert offered(await later.choose("Marco")) == []
    await sorte.gm("calendar advance", amount="1 day")
    assert "TN" not in await sorte.ann("journal")


async def test_it_counts_how_many_of_someones_top_three_she_has(sorte):
    async def counted(other):
        await record(sorte, second=other, importance_first="top", importance_second="top")
        await sorte.gm("familiarity", person=other, level="daily", character="Gianina")
        await study(await read(sorte, other=other), "Importance")
        return re.findall(r"(\d) of (\w+)", (await sorte.ann("journal")).text)

    for count, other in enumerate(("Marco", "Marco", "Tomas", "Vito")):
        assert await counted(other) == [(str(count or 1), "Francesca")]
    await record(sorte, importance_first="less")
    assert await counted("Zita") == [("3", "Francesca")]


async def test_it_is_paged_narrowed_by_person_and_only_hers_or_the_gms(sorte):
    await sorte.ann("character edit", stats="coins 2, swords 2")
    for other in ("Marco", "Tomas"):
        for suit in ("cups", "coins", "swords"):
            await record(sorte, second=other, suit=suit)
            await read(sorte, other=other, suit=suit)
    journal = await sorte.gm("journal", character="Gianina")
    first_page = journal.text
    await sorte.restart()
    assert (first_page + (await journal.press("Next")).text).count("Francesca") == 6
    his = await sorte.ann("journal", person="Tomas")
    assert (his.text.count("Francesca"), "Marco" in his) == (3, False)
    for nosy in (sorte.ben, sorte.admin):
        assert "Francesca" not in await nosy("journal", character="Gianina")


async def test_a_detail_from_an_earlier_find_keeps_its_own_date(sorte):
    strand = {"first": "Francesca", "second": "Marco", "suit": "cups"}
    await sorte.gm("strand set", **strand, age=3)
    await sorte.gm("strand reveal", strega="Gianina", **strand, details="age")
    await sorte.gm("calendar advance", amount="10 years")
    await sorte.gm("strand reveal", strega="Gianina", **strand)
    journal = await sorte.ann("journal")
    assert "about 3 years old (seen 1 Primus 1668)" in journal
    assert "1 Primus 1678" in journal


async def test_each_strand_that_was_not_there_has_its_own_date(sorte):
    await sorte.gm("campaign settings", ask_gm="never")
    await sorte.ann("character edit", stats="coins 2")
    await read(sorte)
    await sorte.gm("calendar advance", amount="3 years")
    await read(sorte, suit="coins")
    journal = await sorte.ann("journal")
    assert "no Cups (1 Primus 1668); no Coins (1 Primus 1671)" in journal
