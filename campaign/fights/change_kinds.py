"""What /undo and the logs say that this feature has done."""

from campaign.core.change_kinds import change_kind

_A_MOVE = "made a move in the fight"  # The table may not know what dice an NPC has.

START = change_kind("fight_start", "started a fight")
ADD = change_kind("fight_add", "brought {people:people} into the fight")
REMOVE = change_kind("fight_remove", "took {people:people} out of the fight")
END = change_kind("fight_end", "ended the fight")
ACT = change_kind(
    "fight_act",
    "spent an action for {character:person}",
    in_public=_A_MOVE,
    is_move=True,
    only_gm_undoes=True,
)
HOLD = change_kind(
    "fight_hold", "held an action for {character:person}", in_public=_A_MOVE, is_move=True
)
INTERRUPT = change_kind(
    "fight_interrupt",
    "paid for an Interrupt by {character:person}",
    in_public=_A_MOVE,
    is_move=True,
    only_gm_undoes=True,
)
NEXT = change_kind("fight_next", "pressed Next, to round {round}, phase {phase}", is_move=True)
SET_DICE = change_kind(
    "fight_dice", "set the dice of {people:people}", in_public=_A_MOVE, is_move=True
)
WOUND = change_kind("wound", "wounded {character:person} for {amount}", only_gm_undoes=True)
HEAL = change_kind("heal", "healed {character:person}")
# The table may not know who else was in the list.
WOUND_SEVERAL = change_kind(
    "wound_several",
    "wounded {people:people} for {amount}",
    in_public="dealt wounds",
    only_gm_undoes=True,
)
HEAL_SEVERAL = change_kind("heal_several", "healed {people:people}", in_public="healed wounds")
