"""Effects and designs in words."""

from campaign.alterances.diff_and_merge import Difference, Rewording
from campaign.alterances.exposure import ExposureView
from cogs.dispatch.rendering import clip
from cogs.dispatch.text import aside, bold, bullet, dotted, lines, plain
from rules.alterances import AlteranceType, Design, Effect, EffectKind, Exposure

LEADS = {
    EffectKind.BONUS: "+1 Tier Shift",
    EffectKind.PENALTY: "−1 Tier Shift",
    EffectKind.GRANTS: "Can",
    EffectKind.REMOVES: "Cannot",
    EffectKind.EASES: "A limit eases",
    EffectKind.WORSENS: "A limit worsens",
}
_LONGEST_IN_A_LIST = 120
PLURALS = {
    AlteranceType.GIFT: "Gifts",
    AlteranceType.ABERRATION: "Aberrations",
    AlteranceType.PARITY: "Parities",
}


def effect(effect: Effect) -> str:
    return _with_lead(effect, plain(effect.text))


def menu_label(effect: Effect) -> str:
    """A menu shows no markdown, so nothing is escaped."""
    return _with_lead(effect, effect.text)


def design(design: Design, looks: str = "") -> str:
    return lines(heading(design), details(design, looks))


def heading(design: Design) -> str:
    return dotted(bold(design.name), design.type.title())


def details(design: Design, looks: str = "") -> str:
    """`looks` is how it shows on its bearer, which takes the place of the suggestion."""
    appearance = ""
    if looks:
        appearance = f"> {plain(looks)}"
    elif design.appearance:
        appearance = aside(f"Suggested look: {plain(design.appearance)}")
    return lines(*map(bullet, map(effect, design.effects)), appearance)


def summary(design: Design) -> str:
    """On one line, and not escaped."""
    return "; ".join(map(menu_label, design.effects)) or "Appearance alone"


def difference(difference: Difference) -> str:
    """A line for each thing that differs."""
    changes = []
    if difference.name is not None:
        changes.append(f"Renamed “{plain(difference.name)}”")
    changes += map(_rewording, difference.reworded)
    changes += [f"Added “{_quote(added)}”" for added in difference.added]
    changes += [f"Dropped “{_quote(dropped)}”" for dropped in difference.dropped]
    if difference.type:
        changes.append(f"The type is now {difference.type.title()}")
    if difference.appearance:
        changes.append(f"The suggested look is now “{_shortened(difference.appearance)}”")
    elif difference.appearance is not None:
        changes.append("The suggested look is gone")
    return lines(*map(bullet, changes))


def exposure(count: ExposureView) -> str:
    """Such as "exposure 4 of 10"."""
    text = f"exposure {count.amount}"
    if count.limit:
        text += f" of {count.limit}"
    if count.due is not Exposure.INTENSE:
        return text
    return f"an intense exposure, on top of {text}" if count.amount else "an intense exposure"


def _rewording(rewording: Rewording) -> str:
    old = rewording.old
    new = rewording.new
    if old.discipline == new.discipline:
        return f"Reworded “{_shortened(old.text)}” as “{_shortened(new.text)}”"
    return f"Changed “{_quote(old)}” to “{_quote(new)}”"


def _quote(effect: Effect) -> str:
    return _with_lead(effect, _shortened(effect.text))


def _shortened(text: str) -> str:
    return plain(clip(text, _LONGEST_IN_A_LIST))


def _with_lead(effect: Effect, text: str) -> str:
    if effect.discipline:
        return f"{LEADS[effect.kind]}: {text} ({effect.discipline.title()})"
    return f"{LEADS[effect.kind]}: {text}"
