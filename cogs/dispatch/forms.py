"""Drawing a `Form` with Discord's components."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from cogs.dispatch.messages import Field, Form, Menu, with_nonce
from cogs.dispatch.rendering import CHOICE, clip, option_arguments, select

_LABEL = 45
_LONGEST_ONE_LINE = 200
_MOST_IN_A_GROUP = 10


def modal(form: Form) -> ui.Modal:
    # Discord on iOS shows the first form that it saw under an id, whatever is sent later.
    shown = ui.Modal(title=clip(form.title, _LABEL), custom_id=with_nonce(form.id))
    for field in form.fields:
        hint = clip(field.hint, CHOICE) if field.hint else None
        component = _choices(field, field.options) if field.options else _text_box(field)
        shown.add_item(
            ui.Label(text=clip(field.label, _LABEL), description=hint, component=component)
        )
    shown.stop()  # Submissions are routed by id, so that one sent after a restart is answered.
    return shown


def _choices(field: Field, labels: Mapping[str, str]) -> ui.Item[Any]:
    """Checkboxes or radio buttons where they fit, since they take one tap and a menu takes two."""
    chosen = (field.value or "").split(",")
    menu = Menu("Choose", field.id, labels, chosen, many=field.many, hints=field.hints)
    options = option_arguments(menu)
    fits_a_group = len(options) <= _MOST_IN_A_GROUP
    if fits_a_group and field.many:
        return ui.CheckboxGroup(
            custom_id=field.id,
            options=[discord.CheckboxGroupOption(**option) for option in options],
            required=False,
            min_values=0,
            max_values=len(options),
        )
    # An optional choice stays a menu, which can be cleared after a slip.
    if fits_a_group and field.required and len(options) > 1:
        radio_buttons = [discord.RadioGroupOption(**option) for option in options]
        return ui.RadioGroup(custom_id=field.id, options=radio_buttons)
    return select(menu, required=field.required)


def _text_box(field: Field) -> ui.Item[Any]:
    is_long = field.most > _LONGEST_ONE_LINE
    return ui.TextInput(
        custom_id=field.id,
        style=discord.TextStyle.paragraph if is_long else discord.TextStyle.short,
        default=field.value or None,
        required=field.required,
        max_length=field.most,
    )
