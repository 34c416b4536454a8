"""One of every button, menu and form, each got as a person would get it.

All are Ann's or the GM's, and all that concern a character concern Gianina.
"""

from tests.support.every_control import others, sorte

GROUPS = (
    others.of_dice,
    others.of_alterances,
    sorte.of_readings,
    sorte.of_questions,
    sorte.of_slips,
    sorte.of_sweeps,
    others.of_the_party,
    sorte.of_strand_forms,
    sorte.of_hunts,
    others.of_attacks,
    others.of_fights,
    others.of_sessions,
    others.of_imports,
)
