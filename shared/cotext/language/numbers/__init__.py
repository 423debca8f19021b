"""The numbers of a German or Italian text, in digits or in words, each with what it measures or labels."""

from cotext.language.numbers.number import Certainty, Form, Number
from cotext.language.numbers.reader import numbers_in
from cotext.language.numbers.units import DATE, LABELS, MEASURES, Unit, in_base_unit

__all__ = ["DATE", "LABELS", "MEASURES", "Certainty", "Form", "Number", "Unit", "in_base_unit", "numbers_in"]
