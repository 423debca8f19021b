"""A number as it was read from a text."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from fractions import Fraction

from cotext.language.numbers.units import Unit


class Form(Enum):
    DIGITS = auto()
    CARDINAL = auto()
    ORDINAL = auto()
    FRACTION = auto()
    NAME = auto()
    """Of a month or a weekday, or of a place in a list: the "b" of "lettera b", and the "bis" of "14-bis"."""


class Certainty(IntEnum):
    POSSIBLE = auto()
    """The word is more often no number: un, ein, secondo, Dritte."""
    IMPLICIT = auto()
    """It holds a number that a translation need not show: primo soccorso, annuale, Hälfte."""
    CERTAIN = auto()


@dataclass(frozen=True, slots=True)
class Number:
    """A date is three numbers, whose units say which is which. The time 9:30 is one, with the value 9.30."""

    start: int
    end: int
    value: Fraction
    form: Form
    unit: Unit | None = None
    certainty: Certainty = Certainty.CERTAIN
    other_values: tuple[Fraction, ...] = ()
    """The 08 of 81/08 may be 1908 or 2008."""
    parts: tuple[Fraction, ...] = ()
    """The numbers that it may be instead: "commi 1,2" are two, and "due terzi" is also written 2/3."""
    unit_end: int | None = None
    """Where the word for its unit ends, if that follows it."""

    @property
    def is_certain(self) -> bool:
        return self.certainty is Certainty.CERTAIN

    @property
    def values(self) -> tuple[Fraction, ...]:
        return self.value, *self.other_values
