"""The one question about the details of several strands, and its form."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from campaign.core import limits
from campaign.core.page import Page
from campaign.core.prompts import fingerprint
from campaign.sorte.answers.describing import Described, GivenDetail
from campaign.sorte.answers.detail_questions import AskedDetail, DetailsQuestion
from campaign.sorte.facts import Fact
from cogs.dispatch.messages import ROW, Button, Field, Form, Menu, Reply, custom_id
from cogs.dispatch.text import aside, bold, bullet, lines, paragraphs, plain
from cogs.sorte import wording
from cogs.sorte.answers import forms
from rules.errors import Refusal
from rules.phrasing import counted, series
from rules.strands import Detail

_FORM_ROWS = 5  # Discord allows no more.
_MOST_FORMS = ROW - 1  # Their buttons share a row with As recorded.
_MOST_LISTED = _FORM_ROWS * _MOST_FORMS


def summary(person: str, streghe: Sequence[str], strands: int) -> str:
    names = series(map(bold, streghe))
    return f"Tell {names} more of {counted(strands, 'strand')} of {bold(person)}."


def question(asked: DetailsQuestion) -> Reply:
    places = [plain(wording.top_places(*left)) for left in asked.top_places.items()]
    shared_question = _shared_question(asked)
    if shared_question:
        streghe = series(map(bold, asked.streghe))
        heading = f"Strands of {bold(asked.person)}: for each, tell {streghe} {shared_question}."
    else:
        strands = {wording.strand_with(row.truth, asked.person) for row in asked.rows}
        heading = summary(asked.person, asked.streghe, len(strands) + len(asked.gone))
    listed = [
        f"**{number}.** {_row(row, asked.person, with_question=not shared_question)}"
        for number, row in enumerate(asked.rows[:_MOST_LISTED], 1)
    ]
    if more := len(asked.rows) - len(listed):
        listed.append(aside(f"And {more} more after these."))
    gone = None
    if asked.gone:
        gone = f"Recorded as not there: {counted(len(asked.gone), 'strand')}."
    body = paragraphs([lines(*listed), lines(*places[:_FORM_ROWS]), gone])
    menu = strand_menu("Or answer one by itself", "question_menu", asked.rows, asked.person)
    return Reply(heading, body, [_buttons(asked), menu])


def form(asked: DetailsQuestion, number: int) -> Form:
    if not asked.rows:
        raise Refusal("Those strands are recorded as not there, so there is nothing to describe.")
    rows = Page.of(asked.rows, number, _FORM_ROWS).items
    fields = [_field(row, asked) for row in rows]
    control = custom_id("details", asked.person_id, number)
    return Form(f"The strands of {asked.person}", control, fields)


def given(fields: Mapping[str, str]) -> list[GivenDetail]:
    rows = []
    for field_id, typed in fields.items():
        text = limits.tidy(typed, "An answer", limits.LABEL)
        if not text:
            raise Refusal("One of those boxes is blank. Fill in each, or answer one by itself.")
        reading_id, name = field_id.split("_")
        detail = Detail(name)
        value = forms.parse(Fact.shown_by(detail), text)
        rows.append(GivenDetail(int(reading_id), detail, value))
    return rows


def recorded(result: Described) -> str:
    if not result.answered:
        return "Answered as recorded."
    if len(result.answered) > _FORM_ROWS:
        return f"Answered as recorded: {counted(len(result.answered), 'detail')}."
    return lines("Recorded.", *(bullet(_answer(row, result.person)) for row in result.answered))


def strand_menu(prompt: str, control: str, rows: Sequence[AskedDetail], person: str) -> Menu:
    by_label = {wording.strand_with(row.truth, person): row for row in rows[:_MOST_LISTED]}
    options = {str(row.reading_id): label for label, row in by_label.items()}
    return Menu(prompt, custom_id(control, 0), options)


def _shared_question(asked: DetailsQuestion) -> str | None:
    """What every row asks, if they all ask the same."""
    questions = {wording.can_tell(row.detail, row.truth.first) for row in asked.rows}
    return questions.pop() if len(questions) == 1 else None


def _row(row: AskedDetail, person: str, *, with_question: bool) -> str:
    if row.recorded is not None:
        return _answer(row, person)
    strand = plain(wording.strand_with(row.truth, person))
    if not with_question:
        return strand
    return f"{strand}: {wording.can_tell(row.detail, row.truth.first)}"


def _answer(row: AskedDetail, person: str) -> str:
    strand = row.truth
    sentences = wording.details_of(replace(strand, described=strand.described.only([row.detail])))
    # Importance has a sentence for each end, and the target's is the first.
    return f"{plain(wording.strand_with(strand, person))}: {sentences[0]}"


def _buttons(asked: DetailsQuestion) -> list[Button]:
    buttons = []
    if asked.record_answers_some:
        control = custom_id("details_recorded", asked.person_id, fingerprint(asked))
        buttons.append(Button("As recorded", control))
    listed = min(len(asked.rows), _MOST_LISTED)
    for number, start in enumerate(range(0, listed, _FORM_ROWS)):
        label = _form_label(start + 1, min(start + _FORM_ROWS, listed), listed)
        buttons.append(Button(label, custom_id("details_form", asked.person_id, number)))
    first, *others = buttons
    return [replace(first, style=ButtonStyle.primary), *others]


def _form_label(first: int, last: int, listed: int) -> str:
    if listed <= _FORM_ROWS:
        return "Describe them"
    return f"Describe {first}" if first == last else f"Describe {first}–{last}"


def _field(row: AskedDetail, asked: DetailsQuestion) -> Field:
    blank = forms.blank_fields(row.truth)[Fact.shown_by(row.detail)]
    hint = blank.hint
    if row.detail is Detail.IMPORTANCE:
        target = row.truth.first
        hint = f"To {target}, who has {counted(asked.top_places[target], 'top place')} left"
    return replace(
        blank,
        id=f"{row.reading_id}_{row.detail}",
        label=f"{row.detail.title()}: {wording.strand_with(row.truth, asked.person)}",
        hint=hint,
        value=None if row.recorded is None else str(row.recorded),
    )
