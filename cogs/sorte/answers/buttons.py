"""The buttons by which a GM says what a strand is, in an answer or in a correction."""

from collections.abc import Mapping
from enum import StrEnum

from discord import ButtonStyle

from campaign.sorte.answers.answering import QuickAnswer
from campaign.sorte.answers.strand_questions import OpenQuestion
from cogs.dispatch.messages import Button, custom_id
from cogs.sorte.answers import forms


class Act(StrEnum):
    """A stale answer is refused, and must never be taken for a correction."""

    ANSWER = "answer"
    CORRECT = "correct"


_QUICK_CONTROLS = {Act.ANSWER: "rule", Act.CORRECT: "correct_rule"}
_FORM_CONTROLS = {Act.ANSWER: "answer_form", Act.CORRECT: "correct_form"}


def for_answer(asked: OpenQuestion) -> list[Button]:
    if not asked.asks_always:
        return there_or_not(asked, Act.ANSWER)
    buttons = [
        Button("Change", custom_id("answer_form", asked.reading_id)),
        Button("None", custom_id("rule", asked.reading_id, QuickAnswer.NONE)),
    ]
    if asked.record_answers_it:
        as_recorded = custom_id("rule", asked.reading_id, QuickAnswer.AS_RECORDED)
        buttons.insert(0, Button("As recorded", as_recorded, ButtonStyle.primary))
    return buttons


def there_or_not(asked: OpenQuestion, act: Act) -> list[Button]:
    """They fit in one row."""
    none = custom_id(_QUICK_CONTROLS[act], asked.reading_id, QuickAnswer.NONE)
    there = [
        Button(label, control, ButtonStyle.primary) for label, control in _there(asked, act).items()
    ]
    return [*there, Button("No such strand", none)]


def _there(asked: OpenQuestion, act: Act) -> Mapping[str, str]:
    """Labels and ids. A question of one choice needs no form."""
    reading_id = asked.reading_id
    if not asked.earned:
        return {"It is there": custom_id(_QUICK_CONTROLS[act], reading_id, QuickAnswer.THERE)}
    fact, *other_facts = asked.earned
    choices = forms.blank_fields(asked.truth)[fact].options
    if other_facts or not choices:
        return {"Describe it": custom_id(_FORM_CONTROLS[act], reading_id)}
    return {
        label: custom_id("choice", reading_id, act, fact, value) for value, label in choices.items()
    }
