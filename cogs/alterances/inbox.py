"""Exposure, onsets and undescribed Alterances in an inbox."""

from campaign.alterances.exposure import ExposureView
from campaign.alterances.inbox import DueOnset, Undescribed
from campaign.alterances.reminders import OnsetDue
from cogs.alterances import wording
from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.text import bold
from cogs.dispatch.wordings import Pointer, inbox_item, nudge


@inbox_item.register
def due_exposure(exposed: ExposureView) -> Pointer:
    text = f"The Thae is ready to change {bold(exposed.name)}: {wording.exposure(exposed)}."
    return Pointer(text, Button("Draw or choose", custom_id("exposure_open", exposed.character_id)))


@inbox_item.register
def due_onset(item: DueOnset) -> Pointer:
    alterance = item.alterance
    text = f"{bold(alterance.title)} on {bold(alterance.bearer)} is due to become pronounced."
    return Pointer(text, Button("Advance", custom_id("onset_advance", alterance.id)))


@nudge.register
def onset_due(_news: OnsetDue) -> Pointer:
    return Pointer("An Alterance's onset is due. Nothing advances until you say.")


@inbox_item.register
def undescribed(item: Undescribed) -> Pointer:
    alterance = item.alterance
    text = f"{bold(alterance.title)} on {bold(alterance.bearer)}: you choose how the change shows."
    return Pointer(text, Button("Describe", custom_id("describe_form", alterance.id)))
