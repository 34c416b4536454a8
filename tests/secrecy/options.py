"""Plausible values for any command's options, and for any form."""

from discord import AppCommandOptionType as Type

from tests.secrecy.secrets import BARON, HIDDEN, NEAR_MISS
from tests.support.game import as_submitted

_PEOPLE = {"target", "first", "person", "people", "who", "character", "strega"}
_OTHERS = {"other", "second", "into", "against"}
_USUAL = {
    "dice": "5k3",
    "attribute": "prowess",
    "stats": "wits 3, cups 2",
    "knacks": "cups 2",
    "amount": "1 day",
    "date": "2 Primus 1668",
    "details": "all",
    "due": "1 day",
    "topic": "strands",
}
_TABLE = ("strands.csv", b"first,second,suit,flavor\nFrancesca,Marco,cups,lust\n")


def calls(command, bystander):
    """Ways to call a command: bare, about each kind of person, and with everything given."""
    every = command.parameters
    needed = [p for p in every if p.required]
    about = [p for p in every if p.required or p.name == "character"]
    named = [p for p in every if p.required or p.autocomplete]
    unsure = [p for p in every if p.name != "familiarity"]
    as_oneself = [p for p in every if p.required or p.name != "character"]
    ways = [
        (needed, "Gianina", _USUAL),
        *((about, who, _USUAL) for who in ("Gianina", "Francesca", BARON, NEAR_MISS)),
        (named, "Gianina", {}),
        (named, "Tomas", {}),
        (as_oneself, "Francesca", _USUAL),
        (unsure, "Francesca", _USUAL | {"character": "Gianina", "absent": "target"}),
    ]
    found = [{p.name: _value(p, who, words, bystander) for p in some} for some, who, words in ways]
    if len(every) == 1:
        found += [{every[0].name: choice.value} for choice in every[0].choices]
    return [options for place, options in enumerate(found) if options not in found[:place]]


def contexts(command, focused):
    """What may be filled in already while `focused` is typed."""
    names = {p.name for p in command.parameters if p.autocomplete} - {focused.name}
    if focused.name in _PEOPLE | _OTHERS or not names & _PEOPLE:
        return [{}]
    return [
        dict.fromkeys(names & _PEOPLE, who) | dict.fromkeys(names & {"alterance"}, HIDDEN)
        for who in ("Gianina", "Francesca", "Tomas")
    ]


def filled_in(form, text):
    fields = [row["component"] for row in form["components"]]
    words = _USUAL | {"name": BARON}
    return {
        field["custom_id"]: as_submitted(field, field["options"][0]["value"])
        if "options" in field
        else words.get(field["custom_id"], text)
        for field in fields
    }


def _value(parameter, who, words, bystander):
    """Members are always the bystander, so that nobody appoints himself."""
    if values := [choice.value for choice in parameter.choices]:
        return words[parameter.name] if words.get(parameter.name) in values else values[0]
    if parameter.type is not Type.string:
        return {
            Type.integer: 1,
            Type.number: 1,
            Type.boolean: False,
            Type.user: bystander.actor,
            Type.mentionable: bystander.actor,
            Type.channel: bystander.channel,
            Type.attachment: _TABLE,
        }[parameter.type]
    if parameter.name in _PEOPLE:
        return words.get(parameter.name, who)
    return "Marco" if parameter.name in _OTHERS else words.get(parameter.name, HIDDEN)
