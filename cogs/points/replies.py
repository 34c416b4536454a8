"""The answers to /points."""

from collections.abc import Mapping, Sequence

from campaign.core.phrases import in_words
from campaign.points.accounts import Account
from campaign.points.awarding import Award, Recipient
from campaign.points.balance_changes import BalanceChange, Refill
from campaign.points.ledger import Entry
from cogs.dispatch.messages import Post, Reply, page_buttons
from cogs.dispatch.text import bold, dotted, label, lines, page_number, plain, small
from rules.phrasing import series
from rules.points import Points


def awarded(award: Award) -> Reply:
    news = _news_of_award(award.entry, award.recipients)
    announced = [recipient for recipient in award.recipients if recipient.is_announced]
    if not announced:
        return Reply(news)
    if not award.names_a_secret:
        return Reply(news, private=False)
    # Anyone can open a public answer's options, so the table's part is a message of its own.
    own_answer = "Awarded." if len(announced) == len(award.recipients) else news
    return Reply(own_answer).then(Post(Reply(_news_of_award(award.entry, announced))))


def change(change: BalanceChange) -> Reply:
    news = _sentence(f"{bold(change.name)} {series(map(_move, change.entries))}", change.reason)
    content = lines(news, small(f"Now {balances(change.balances)}"))
    return Reply(content, private=not change.public)


def refilled(refills: Sequence[Refill]) -> Reply:
    return Reply("Drama dice are refilled.", lines(*map(_refill, refills)), private=False)


def _refill(refill: Refill) -> str:
    name = bold(refill.name)
    drama = refill.drama
    if drama.dice is None:
        return f"{name}: still {refill.had}, as the sheet has no Trait"
    if drama.lacking:
        lacking = series(map(str.title, drama.lacking))
        return f"{name}: {drama.dice} (had {refill.had}), but the sheet lacks {lacking}"
    return f"{name}: {drama.dice} (had {refill.had})"


def account(account: Account) -> Reply:
    page = account.entries
    content = dotted(bold(account.name), balances(account.balances), page_number(page))
    buttons = page_buttons(page, "points", account.character_id)
    return Reply(content, lines(*map(_entry, page.items)), [buttons])


def balances(held: Mapping[Points, int]) -> str:
    return ", ".join(kind.worded(amount) for kind, amount in held.items())


def gain_or_loss(kind: Points, amount: int) -> str:
    sign = "−" if amount < 0 else "+"
    return f"{sign}{kind.worded(abs(amount))}"


def _news_of_award(entry: Entry, recipients: Sequence[Recipient]) -> str:
    names = series(bold(recipient.name) for recipient in recipients)
    points = entry.kind.worded(abs(entry.amount))
    if len(recipients) == 1:
        news = f"{names} gains {points}" if entry.amount > 0 else f"{names} loses {points}"
        now = f"Now {entry.kind.worded(recipients[0].balance)}"
    else:
        news = f"{names} each gain {points}" if entry.amount > 0 else f"{names} each lose {points}"
        held = (f"{plain(recipient.name)} has {recipient.balance}" for recipient in recipients)
        now = f"Now {series(held)}"
    return lines(_sentence(news, _why(entry)), small(now))


def _sentence(news: str, why: str) -> str:
    return f"{news} ({label(why)})." if why else f"{news}."


def _move(entry: Entry) -> str:
    points = entry.kind.worded(abs(entry.amount))
    return f"gains {points}" if entry.amount > 0 else f"spends {points}"


def _entry(entry: Entry) -> str:
    why = label(_why(entry))
    if entry.resets:
        return dotted(f"Reset to {entry.kind.worded(entry.amount)}", why)
    return dotted(gain_or_loss(entry.kind, entry.amount), why)


def _why(entry: Entry) -> str:
    if entry.cause is None:
        return entry.reason
    if not entry.reason:
        return in_words(entry.cause)
    return f"{in_words(entry.cause)}: {entry.reason}"
