"""A change in words."""

from collections.abc import Callable

from campaign.core.change_kinds import kind_named
from campaign.core.changes import ChangeView
from campaign.core.phrases import in_words
from cogs.dispatch.text import bold, plain


def change(view: ChangeView, *, public: bool = False) -> str:
    """Such as "Marta cut Cups between Marco and Francesca"."""
    return f"{plain(view.maker)} {deed(view, bold, public=public)}"


def undoing(view: ChangeView, by: str, *, public: bool = False) -> str:
    """Whoever undoes a change of their own is named once."""
    what = change(view, public=public)
    if by == view.maker:
        return f"Undone: {what}"
    return f"{plain(by)} undid this: {what}"


def deed(view: ChangeView, mark: Callable[[str], str] = str, *, public: bool = False) -> str:
    text = kind_named(view.deed.kind).in_public if public else None
    return in_words(view.deed, mark, text)
