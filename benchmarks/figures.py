"""A measurement with its limit, and the check that it measured the right thing."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median, quantiles


class WrongAnswer(Exception):
    """A quick refusal must never pass for a quick answer."""


def expect(condition: object, what: str, seen: object) -> None:
    if not condition:
        raise WrongAnswer(f"Expected {what}, and got {seen!r}")


def percentile(samples: Sequence[float], percent: int) -> float:
    return quantiles(samples, n=100)[percent - 1]


@dataclass(frozen=True)
class Figure:
    key: str
    value: float
    detail: str = ""
    most: float = inf
    least: float = -inf

    @property
    def holds(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        limit = f"at most {self.most:g}" if self.most < inf else f"at least {self.least:g}"
        verdict = "ok" if self.holds else "FAILS"
        value = f"{round(self.value, 2):g}"
        return f"{self.key:<24}{value:>8}  {limit:<13} {verdict:<6}{self.detail}".rstrip()


def ratio(
    key: str, seconds: Sequence[float], baseline: Sequence[float], most: float, remark: str = ""
) -> Figure:
    """One median over another."""
    measured = median(seconds)
    usual = median(baseline)
    detail = f"{measured * 1e3:,.2f} ms against {usual * 1e3:,.2f} ms, median of {len(seconds)}"
    return Figure(key, measured / usual, f"{detail}; {remark}" if remark else detail, most=most)
