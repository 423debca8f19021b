"""A number as it was read from a text."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from cotext.language.numbers.units import Unit


class Form(Enum):
    DIGITS = auto()
    CARDINAL = auto()
    ORDINAL = auto()
    FRACTION = auto()
    NAME = auto()
    """Of a month, or of a place in a list: the "b" of "lettera b", and the "bis" of "14-bis"."""


@dataclass(frozen=True, slots=True)
class Number:
    """A date is three numbers, whose units say which is which. The time 9:30 is one, with the value 9.30."""

    start: int
    end: int
    value: Fraction
    form: Form
    unit: Unit | None = None
    is_certain: bool = True
    """False for a word that may be no number (un, secondo), or that a translation may well not show (Zweitwohnung)."""
    other_values: tuple[Fraction, ...] = ()
    """The 08 of 81/08 may be 1908 or 2008."""
    parts: tuple[Fraction, ...] = ()
    """The numbers that it may be instead: "commi 1,2" are two, and "due terzi" is also written 2/3."""
