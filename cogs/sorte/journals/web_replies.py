"""The words and the button that go with a web's picture."""

from collections import Counter
from collections.abc import Iterator

from campaign.core.prompts import fingerprint
from campaign.sorte.journals.heard import Word
from campaign.sorte.journals.webs import Web
from cogs.dispatch.messages import Button, File, Reply, custom_id
from cogs.dispatch.text import bold, lines, plain, small
from cogs.sorte.journals.replies import whose_word
from picture.painter import Picture
from rules.phrasing import counted

_MOST_SOURCES = 3


def title(web: Web) -> str:
    if web.strega is None:
        return "The strands as they are"
    if web.words:
        return f"The strands as {web.strega} knows them"
    return f"The strands as {web.strega} has seen them"


def web(web: Web, picture: Picture, *, shared: bool = False) -> Reply:
    notes = (small(plain(note.replace("`", ""))) for note in picture.notes)
    drawn_words = [
        word for word in web.words if {word.strand.first, word.strand.second} <= {*picture.people}
    ]
    content = lines(bold(title(web)), *map(small, _sources(drawn_words)), *notes)
    share = custom_id("web_share", web.strega_id, web.centre_id, fingerprint(web))
    rows = [[Button("Share", share)]] if web.strega_id and not shared else []
    files = [File("web.png", picture.png, picture.alt)]
    return Reply(content, rows=rows, files=files, private=not shared)


def _sources(words: list[Word]) -> Iterator[str]:
    """`words` has the latest first."""
    counts = list(Counter(map(whose_word, words)).items())
    for source, count in counts[:_MOST_SOURCES]:
        yield f"{source}: {counted(count, 'strand')}"
    if earlier := sum(count for _, count in counts[_MOST_SOURCES:]):
        yield f"Told earlier: {counted(earlier, 'strand')}. `/journal` says by whom."
