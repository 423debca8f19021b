"""Verdicts as LanguageTool's rules, which a client can switch off one by one or by their category."""

from collections.abc import Mapping
from typing import NamedTuple

from cotext.api.terminology import Verdict
from cotext_terminology.locale import translatable


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str
    """One of the Localization Quality Issue Types of ITS 2.0."""


class Rule(NamedTuple):
    verdict: Verdict
    category: Category
    description: str

    @property
    def id(self) -> str:
        return f"COTEXT_{self.verdict.upper()}"


_TERMINOLOGY = Category("TERMINOLOGY", translatable("South Tyrolean terminology"), "terminology")
_TRANSLATION = Category("TRANSLATION", translatable("Faithfulness to the source"), "mistranslation")

RULES = [
    Rule(Verdict.FOREIGN, _TERMINOLOGY, translatable("Term of another legal system")),
    Rule(Verdict.OBSOLETE, _TERMINOLOGY, translatable("Obsolete term")),
    Rule(Verdict.DEPRECATED, _TERMINOLOGY, translatable("Deprecated term")),
    Rule(Verdict.UNTRANSLATED, _TERMINOLOGY, translatable("Not translated")),
    Rule(Verdict.WRONG_SENSE, _TERMINOLOGY, translatable("Term for another meaning")),
    Rule(Verdict.AMBIGUOUS, _TERMINOLOGY, translatable("Term for one of several meanings")),
    Rule(Verdict.SWAPPED, _TERMINOLOGY, translatable("Terms in each other's place")),
    Rule(Verdict.MISSING, _TERMINOLOGY, translatable("Missing term")),
    Rule(Verdict.NUMBER, _TRANSLATION, translatable("Changed number")),
    Rule(Verdict.NEGATION, _TRANSLATION, translatable("Changed negation")),
    Rule(Verdict.MODALITY, _TRANSLATION, translatable("Changed duty or permission")),
    Rule(Verdict.ADDED, _TRANSLATION, translatable("Text that the source lacks")),
]


def enabled_rules(fields: Mapping[str, str]) -> dict[Verdict, Rule]:
    # Clients ask twice, for sentences and for the whole text, and would show each match twice.
    if fields.get("mode") == "textLevelOnly":
        return {}
    enabled, disabled, enabled_categories, disabled_categories = (
        set(map(str.strip, fields.get(field, "").split(",")))
        for field in ("enabledRules", "disabledRules", "enabledCategories", "disabledCategories")
    )
    if fields.get("enabledOnly", "").lower() in ("true", "yes"):
        categories = enabled_categories
    else:
        categories = {rule.category.id for rule in RULES} - disabled_categories
    wanted = (rule for rule in RULES if rule.id in enabled or rule.category.id in categories)
    return {rule.verdict: rule for rule in wanted if rule.id not in disabled}
