"""What each button, menu and form is called.

A `custom_id` is one of these values and its arguments, joined by colons. Old messages keep their
buttons, so a released value and the order of its arguments never change. Clients can read the
ids, so they hold no secrets.
"""

from enum import StrEnum, auto


class Id(StrEnum):
    # Questions
    REPLY = auto()
    REPLY_MENU = auto()
    CANCEL = auto()
    STREGA_FORM = auto()
    STREGA = auto()

    # Rolls
    AGAIN = auto()
    DRAMA = auto()
    ROLL_LOOK = auto()
    REVEAL = auto()
    SHIFTS = auto()
    SHIFTS_PAGE = auto()
    TICK = auto()
    RESOLVE_FORM = auto()
    RESOLVE = auto()
    HISTORY = auto()
    MACROS = auto()

    # Readings
    PANEL_OTHER = auto()
    PANEL_NAME_FORM = auto()
    PANEL_NAME = auto()
    PANEL_ABSENT = auto()
    PANEL_FAMILIARITY = auto()
    PANEL_ROLL = auto()
    DETAIL = auto()
    READING_DRAMA = auto()
    LOOK = auto()
    SHARE = auto()
    VOID = auto()
    JOURNAL = auto()
    WEB_SHARE = auto()

    # The GM's strands
    QUESTIONS = auto()
    RULE = auto()
    ANSWER_FORM = auto()
    ANSWER = auto()
    PENDING = auto()
    STRANDS = auto()

    # Alterances
    PICKER_TYPE = auto()
    PICKER_PAGE = auto()
    PICKER_DRAW = auto()
    PICK = auto()
    PICK_DRAWN = auto()
    DESCRIBE_FORM = auto()
    DESCRIBE = auto()
    CATALOGUE = auto()

    # Characters and reference
    SHEET = auto()
    SHEET_SHARE = auto()
    ROSTER = auto()
    POINTS = auto()
    RULES = auto()
    HELP = auto()

    def with_(self, *arguments: int | str | None) -> str:
        return ":".join([self, *("" if one is None else str(one) for one in arguments)])
