"""An attack's public card."""

from campaign.attacks.views import AttackView
from cogs.attacks import replies
from cogs.dispatch.messages import Reply
from cogs.dispatch.wordings import card


@card.register
def attack_card(attack: AttackView) -> Reply:
    return replies.card(attack)
