"""The table's card of a called Check."""

from collections.abc import Iterable

from campaign.calls import call_views
from campaign.calls.call_views import CalledCard
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.core import cards
from campaign.core.cards import CardKind, Touched
from campaign.core.context import Context
from campaign.lots.cards import CHECK

_UNCAST = CalledCharacter.roll_id.is_(None)


class _CalledChecks(CardKind[CalledCheck]):
    name = "call"
    model = CalledCheck

    def view(self, ctx: Context, subject: CalledCheck) -> CalledCard:
        return call_views.for_table(subject)

    def affected(self, ctx: Context, touched: Touched) -> Iterable[int]:
        people = touched.people
        rolls = touched.values("rolls", "id")
        altered = touched.values("alterances", "character_id")  # They may gain or lose Shifts.
        offering = cards.ids_where(
            ctx, CalledCharacter.check_id, CalledCharacter.character_id, altered, _UNCAST
        )
        return (
            offering
            | touched.values("called_checks", "id")
            | touched.values("calls", "check_id")
            | cards.ids_where(ctx, CalledCharacter.check_id, CalledCharacter.character_id, people)
            | cards.ids_where(ctx, CalledCharacter.check_id, CalledCharacter.roll_id, rolls)
            | cards.ids_where(ctx, CalledCheck.id, CalledCheck.opponent_id, people)
        )


CALLED_CHECK = cards.KINDS.add(_CalledChecks())


def refresh_with_rows(ctx: Context, check: CalledCheck) -> None:
    """A row's roll has a card of its own if a GM has revealed it."""
    cards.mark_urgent(ctx, CALLED_CHECK, check.id)
    for row in check.calls:
        if row.roll and row.roll.lots:
            cards.mark_urgent(ctx, CHECK, row.roll.id)
