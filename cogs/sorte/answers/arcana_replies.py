"""What a GM sees when asked for an Arcana, and on answering or correcting it."""

from discord import ButtonStyle

from campaign.core import limits
from campaign.sorte.answers.answering import QuickAnswer
from campaign.sorte.answers.arcana_answers import ArcanaAnswer, ArcanaQuestion
from campaign.sorte.truth.arcana import ArcanaView
from cogs.dispatch.messages import Button, Field, Form, Reply, custom_id
from cogs.dispatch.text import aside, bold, lines, plain
from cogs.sorte import wording
from cogs.sorte.answers.buttons import Act
from rules.phrasing import series


def summary(asked: ArcanaQuestion) -> str:
    return lines(_heading(asked), _background(asked))


def question(asked: ArcanaQuestion) -> Reply:
    buttons = answer_buttons(asked, Act.ANSWER, as_recorded=asked.truth.name is not None)
    return Reply(_heading(asked), _background(asked), [buttons])


def answer_buttons(asked: ArcanaQuestion, act: Act, *, as_recorded: bool) -> list[Button]:
    reading_id = asked.reading_id
    name_style = ButtonStyle.secondary if as_recorded else ButtonStyle.primary
    buttons = [
        Button("Name it", custom_id("arcana_form", reading_id, act), name_style),
        Button("No Arcana", custom_id("arcana_rule", reading_id, act, QuickAnswer.NONE)),
    ]
    if as_recorded:
        control = custom_id("arcana_rule", reading_id, act, QuickAnswer.AS_RECORDED)
        buttons.insert(0, Button("As recorded", control, ButtonStyle.primary))
    return buttons


def form(reading_id: int, act: Act, start: ArcanaView) -> Form:
    hint = "The name of their Virtue or Hubris, or none"
    field = Field("arcana", "Arcana", hint, value=start.name, most=limits.NAME)
    return Form(f"The Arcana of {start.person}", custom_id("arcana", reading_id, act), [field])


def answered(answer: ArcanaAnswer) -> Reply:
    return Reply(f"Recorded. {wording.described(answer.truth)}", rows=[[correct_button(answer)]])


def correct_button(answer: ArcanaAnswer) -> Button:
    return Button("Correct", custom_id("reopen", answer.reading_id))


def _heading(asked: ArcanaQuestion) -> str:
    return f"Does {bold(asked.truth.person)} have an **Arcana**, and which?"


def _background(asked: ArcanaQuestion) -> str:
    recorded = None
    if asked.truth.name is not None:
        recorded = f"Recorded: {wording.arcana_name(asked.truth)}."
    audience = [f"{series(map(plain, asked.streghe))} will see it."]
    if asked.is_played:
        audience.append(
            f"It also shows on the sheet of {plain(asked.truth.person)}, for its player."
        )
    return lines(recorded, aside(" ".join(audience)))
