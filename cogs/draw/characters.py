"""Sheets, the cast and points."""

from collections.abc import Iterable, Mapping

from campaign.people.characters import Listed
from campaign.people.points import Account, Change, Entry
from campaign.people.sheets import Sheet
from campaign.thae.bearers import Borne
from campaign.values import Page
from cogs.draw import alterances
from cogs.kit.fitting import DESCRIPTION, chunks
from cogs.kit.ids import Id
from cogs.kit.replies import Button, Reply, page_buttons
from cogs.kit.text import bold, bullet, dotted, lines, page_number, paragraphs, plain, small, tally
from rules.alterances import CAPABILITIES, THRESHOLDS, TIER_SHIFT, EffectKind
from rules.points import Points
from rules.stats import KNOWN_STATS
from rules.words import counted, series, signed


def sheet(sheet: Sheet, page_wanted: int = 0, *, shared: bool = False) -> Reply:
    text = _whole(sheet) if sheet.whole else lines(*(f"> {plain(look)}" for look in sheet.looks))
    page = Page.of(chunks(text, DESCRIPTION), page_wanted, 1)
    standing = f"<@{sheet.player_id}>" if sheet.player_id else f"{'unlisted ' * sheet.unlisted}NPC"
    content = dotted(
        bold(sheet.name),
        sheet.mastery and f"{sheet.mastery.title()} strega",
        standing,
        counted(len(sheet.alterances), "Alterance") if sheet.alterances else "",
    )
    if shared:  # Its pages could not be turned by onlookers, so it goes out whole.
        return Reply(content, text, private=False)
    buttons = page_buttons(page, Id.SHEET, sheet.id)
    if sheet.whole and not sheet.unlisted:
        buttons.append(Button("Share", Id.SHEET_SHARE.with_(sheet.id)))
    return Reply(dotted(content, page_number(page)), "".join(page.items), [buttons])


def roster(page: Page[Listed]) -> Reply:
    if not page.total:
        return Reply("There is nobody yet. Make a character with `/character create`.")
    body = lines(
        *(
            dotted(
                bold(one.name) if one.active else plain(one.name),
                f"played by {plain(one.player)}" if one.player else "",
                "active" * one.active,
                "unlisted" * one.unlisted,
            )
            for one in page.items
        )
    )
    return Reply(tally(page, "character"), body, [page_buttons(page, Id.ROSTER)])


def change(change: Change) -> Reply:
    moves = series(
        f"{'gains' if entry.amount > 0 else 'gives up'} {entry.kind.worded(abs(entry.amount))}"
        for entry in change.entries
    )
    reason = f" ({plain(change.reason)})" if change.reason else ""
    content = lines(f"{bold(change.name)} {moves}{reason}.", small(f"Now {_held(change.balances)}"))
    return Reply(content, private=not change.public)


def refilled(dice: Mapping[str, int | None]) -> Reply:
    said = (
        f"{bold(name)}: {'unchanged, having no Trait' if number is None else number}"
        for name, number in dice.items()
    )
    return Reply("Drama dice are refilled.", lines(*said), private=False)


def account(account: Account) -> Reply:
    page = account.entries
    content = dotted(bold(account.name), _held(account.balances), page_number(page))
    buttons = page_buttons(page, Id.POINTS, account.character_id)
    return Reply(content, lines(*map(_entry, page.items)), [buttons])


def _entry(entry: Entry) -> str:
    sign = "Reset to " if entry.resets else signed(entry.amount)[0]
    return dotted(sign + entry.kind.worded(abs(entry.amount)), plain(entry.reason))


def _held(balances: Mapping[Points, int]) -> str:
    return ", ".join(kind.worded(amount) for kind, amount in balances.items())


def _whole(sheet: Sheet) -> str:
    order = {stat: place for place, stat in enumerate(KNOWN_STATS)}
    stats = sorted(sheet.stats, key=lambda stat: order.get(stat, len(order)))
    worded = [f"{plain(stat.title())} **{sheet.stats[stat]}**" for stat in stats]
    # Several to a line, but few enough that a page can always break between lines.
    training = lines(*(dotted(*worded[start : start + 12]) for start in range(0, len(worded), 12)))
    borne = sheet.alterances
    by_type = (
        _section(plural, (_borne(one) for one in borne if one.design and one.design.type is type_))
        for type_, plural in alterances.PLURALS.items()
    )
    held = {kind: amount for kind, amount in sheet.points.items() if amount}
    return paragraphs(
        [
            training or "No stats yet. Add some with `/character edit`.",
            *by_type,
            _section("Signs", (_borne(one) for one in borne if one.design is None)),
            _section("Tier Shifts", _effects(borne, TIER_SHIFT)),
            _section("Capabilities", _effects(borne, CAPABILITIES)),
            _section("Thresholds", _effects(borne, THRESHOLDS)),
            _section("Points", [_held(held)]),
        ]
    )


def _section(title: str, entries: Iterable[str]) -> str:
    text = lines(*entries)
    return text and f"**{title}**\n{text}"


def _borne(borne: Borne) -> str:
    exposure = borne.exposure and f"{borne.exposure} exposure"
    stage = "only signs so far" if borne.design and not borne.pronounced else ""
    looks = plain(borne.looks) or "not yet described (`/alterance describe`)"
    return bullet(f"{dotted(plain(borne.title), stage, exposure)}: {looks}")


def _effects(borne: Iterable[Borne], kinds: Iterable[EffectKind]) -> list[str]:
    return [
        bullet(dotted(alterances.effect(effect), plain(one.title)))
        for one in borne
        if one.pronounced and one.design
        for effect in one.design.effects
        if effect.kind in kinds
    ]
