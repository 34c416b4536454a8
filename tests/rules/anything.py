"""Text that a thumb might produce, for the properties that say "a result or a Refusal"."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)

_NUMBERS = ("0", "1", "2", "3", "10", "1668", "9999999", "9" * 5000, "٣", "３", "²", "½", "1.5")
_MARKS = (*" +-−#:,.=()", "\n", "\u200b", "🎲", "İ")


def text_from(*pieces, starts=("",)):
    """Random text seldom gets past a parser's first token, so most is built from its words."""
    parts = st.lists(st.sampled_from(pieces) | st.sampled_from(_NUMBERS + _MARKS), max_size=6)
    built = st.builds(lambda start, rest: start + "".join(rest), st.sampled_from(starts), parts)
    return st.one_of(built, built, st.text(max_size=30))


dice_text = text_from(
    *("k", "d", "kh", "dl", "%", "+2", "-d4", "+3d6", " tn 20", "wits", "+cups", " keep", " watch"),
    starts=("", "5k3", "4d6", "d20", "3#2d", "wits", "12k"),
)
