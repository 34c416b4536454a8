"""What /undo and the logs say that this feature has done."""

from campaign.core.change_kinds import change_kind
from campaign.core.phrases import Phrase, Wording, wording
from campaign.sorte.models import Reading

_STRAND = "{suit:term} between {first:person} and {second:person}"
_ARCANA = "the Arcana of {first:person}"
_SWEEP = "{strega:person}'s sweep of {target:person}"
_STREGA_LAST = "suit", "first", "second", "strega"

RECORD = change_kind("strand", f"recorded {_STRAND}")
CUT_STRAND = change_kind("cut", f"cut {_STRAND}")
ANSWER = change_kind("answer", f"answered the question on {_STRAND}")
CORRECT = change_kind("correct", f"corrected {_STRAND}")
FORGET = change_kind("forget", f"forgot the answer on {_STRAND}")
REVEAL = change_kind("reveal", f"showed {{strega:person}} {_STRAND}", order=_STREGA_LAST)
REVEAL_TO_SEVERAL = change_kind("reveal_several", f"showed {{streghe:people}} {_STRAND}")
VOID = change_kind("void", f"voided {{strega:person}}'s reading of {_STRAND}", order=_STREGA_LAST)
ANSWER_SWEEP = change_kind("sweep_answer", f"answered {_SWEEP}")
CORRECT_SWEEP = change_kind("sweep_correct", f"corrected {_SWEEP}")
VOID_SWEEP = change_kind("sweep_void", f"voided {_SWEEP}")
FORGET_SWEEP = change_kind("sweep_forget", f"forgot the answers to {_SWEEP}")
ANSWER_DETAILS = change_kind("details_answer", "described the strands of {person:person}")
ANSWER_ARCANA = change_kind("arcana_answer", f"answered the question on {_ARCANA}")
CORRECT_ARCANA = change_kind("arcana_correct", f"corrected {_ARCANA}")
FORGET_ARCANA = change_kind("arcana_forget", f"forgot the answer on {_ARCANA}")
VOID_ARCANA = change_kind("arcana_void", f"voided {{strega:person}}'s reading of {_ARCANA}")
FAMILIARITY = change_kind(
    "familiarity", "set how well {strega:person} knows {person:person}: {level}"
)

READING = wording("reading", f"{{strega:person}}'s reading of {_STRAND}")
ARCANA_READING = wording("arcana_reading", f"{{strega:person}}'s reading of {_ARCANA}")
KNOWS = wording("knows", "familiarity with {person:person} → {level}")


def about(reading: Reading, of_strand: Wording, of_arcana: Wording) -> Phrase:
    """Whichever of the two fits the reading, with its blanks filled in."""
    chosen = of_arcana if reading.is_of_arcana else of_strand
    values = {
        "strega": reading.strega.name,
        "suit": reading.suit,
        "first": reading.target.name,
        "second": reading.other.name,
    }
    return chosen.of(**{blank: values[blank] for blank in chosen.blanks})
