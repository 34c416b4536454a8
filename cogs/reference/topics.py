"""What a rules page is made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.core.settings import Games

RULING = "**Our ruling:**"


@dataclass(frozen=True)
class Item:
    """An item of a list. On a page that both games share, it may belong to only one."""

    text: str
    game: Games = Games.BOTH


@dataclass(frozen=True, kw_only=True)
class Topic:
    title: str
    parts: tuple[str | tuple[Item, ...], ...]  # Paragraphs and lists.
    settings: tuple[str, ...]  # The campaign settings that bear on it.
    keywords: str
    game: Games = Games.BOTH

    @property
    def text(self) -> str:
        return self.text_for(Games.BOTH)

    def text_for(self, games: Games) -> str:
        """In markdown, without the items of a game that the campaign does not play."""
        blocks = []
        for part in self.parts:
            if isinstance(part, str):
                blocks.append(part)
            else:
                items = [f"- {item.text}" for item in part if games.includes(item.game)]
                blocks.append("\n".join(items))
        return "\n\n".join(blocks)


def for_sorte(text: str) -> Item:
    return Item(text, Games.SORTE)


def for_lots(text: str) -> Item:
    return Item(text, Games.LOTS)


def page(
    title: str,
    *parts: str | Iterable[str | Item],
    settings: tuple[str, ...] = (),
    keywords: str = "",
) -> Topic:
    """Each part is a paragraph, or the items of a list."""
    blocks = tuple(part if isinstance(part, str) else _as_items(part) for part in parts)
    return Topic(title=title, parts=blocks, settings=settings, keywords=keywords)


def _as_items(items: Iterable[str | Item]) -> tuple[Item, ...]:
    return tuple(Item(item) if isinstance(item, str) else item for item in items)
