"""The command line's arguments. Scripts rely on them, so add but never rename or remove."""

from argparse import Action, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from pathlib import Path


def parse(words: Sequence[str]) -> Namespace:
    """With no command, flags are those of `run`. Bad usage exits here, as argparse does."""
    if not words or words[0].startswith(("--data-dir", "--shard-")):
        words = ["run", *words]
    return _parser().parse_args(words)


def _parser() -> ArgumentParser:
    moirai = ArgumentParser(
        prog="moirai",
        description="A Discord bot for 7th Sea Sorte, Cast Lots and Alterances.",
        epilog="With no command, it runs the bot.",
        allow_abbrev=False,
    )
    moirai.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = moirai.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, purpose: str, *, has_data: bool = False) -> ArgumentParser:
        # An abbreviation that works today would stop working when a flag is added.
        subparser = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if has_data:
            subparser.add_argument(
                "--data-dir", metavar="D", help="the folder of the servers' files"
            )
        return subparser

    run = command("run", "connect to Discord and play", has_data=True)
    run.add_argument("--shard-count", metavar="N", help="shards in all, over every process")
    run.add_argument("--shard-ids", metavar="0,1", help="the shards of this process")

    demo = command("demo", "open a practice table in the browser; needs no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--port", type=port, default=0, metavar="N", help="default: any free one")

    _add_dice_flags(command("roll", "roll dice"))
    _add_dice_flags(command("odds", "show the exact chances of a roll"))

    lots = command("castlots", "cast lots, bare or as a Check")
    lots.add_argument("--training", type=int, metavar="N", help="Effective Training")
    lots.add_argument("--difficulty", type=int, metavar="N", help="the Check's Difficulty")
    lots.add_argument("--attack", action="store_true", help="a CRIT always succeeds")

    check = command("check", "print as JSON what /campaign import would read, or its faults")
    check.add_argument("file", type=Path, metavar="FILE")

    command("backup", "back up every server now; safe while the bot runs", has_data=True)

    restore = command("restore", "put one server back as it was in a backup", has_data=True)
    restore.add_argument("backup", type=Path, metavar="BACKUP", help="the backup's path")
    restore.add_argument(
        "--server", type=server_id, metavar="ID", help="default: the name of the backup's folder"
    )

    forget = command("forget", "do what /forgetme does, for any user", has_data=True)
    forget.add_argument("user", type=user_id, metavar="USER_ID", help="their Discord id")
    forget.add_argument("--server", type=server_id, metavar="ID", help="default: every server")

    command("doctor", "check the settings, the data and the fonts, offline", has_data=True)
    return moirai


def port(text: str) -> int:
    """argparse quotes the name of this function, and of the next two, when it refuses a value."""
    if not 0 <= int(text) < 2**16:
        raise ValueError(text)
    return int(text)


def server_id(text: str) -> int:
    if not 0 < int(text) < 2**64:
        raise ValueError(text)
    return int(text)


def user_id(text: str) -> int:
    if not 0 < int(text) < 2**63:  # SQLite stores no larger number.
        raise ValueError(text)
    return int(text)


def _add_dice_flags(command: ArgumentParser) -> None:
    command.add_argument("dice", nargs="+", metavar="EXPR", help="such as 5k3 or 4d6kh3 + 2")
    command.add_argument("--tn", type=int, metavar="N", help="the Target Number")
    command.add_argument("--raises", type=int, default=0, metavar="N", help="+5 to the TN each")
    command.add_argument("--free-raises", type=int, default=0, metavar="N", help="+5 to the roll")
    command.add_argument("--unskilled", action="store_true", help="no explosions, +5 to the TN")
    command.add_argument(
        "--explode", action=BooleanOptionalAction, help="default: as the rules have it"
    )


class _Version(Action):
    """Looks the version up only when asked, because that takes longer than a roll does."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, *_: object) -> None:
        from importlib.metadata import version

        print(f"moirai {version('moirai')}")
        parser.exit()
