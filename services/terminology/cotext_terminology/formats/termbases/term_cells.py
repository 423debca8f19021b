"""A cell of terms as people write it: `Mehrwertsteuer (MwSt.)`, `die Vergabe / der Auftrag`, `Konkurs (veraltet)`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cotext_terminology.formats.termbases.alternatives import SLASH, alternatives, looks_abbreviated, shortens
from cotext_terminology.formats.termbases.concepts import MAX_TERM_CHARACTERS, PLACEHOLDER
from cotext_terminology.formats.termbases.entries import Designation, Field, ImportState
from cotext_terminology.formats.termbases.vocabulary import (
    ABBREVIATIONS,
    DISCOURAGED,
    GENDERS,
    NEUTRAL_STATUSES,
    FieldRole,
    by_word,
    clean,
    key,
    mark_of,
)
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, ITALIAN, Status, System

ABBREVIATION = Field(FieldRole.TERM_TYPE.value, "abbreviation", FieldRole.TERM_TYPE)
GERMAN_OR_ITALIAN_TAG = re.compile(r"(?:de|it)(?:-\w\w)?", re.IGNORECASE)

# A spreadsheet's autocorrection turns typed quotation marks into the language's own.
_PIECE = re.compile(
    r'[^\S\n]*+(?:"(?P<literal>(?:[^"\n]|""){1,1000}+)"|[„“«»](?P<curly>[^„“”«»\n]{1,1000}+)[“”«»])'
    r"(?: \((?P<label>[^()]*+)\))?[^\S\r\n]*+(?=[|;\r\n]|\Z)"
    r"|(?:[^|;\r\n(]++|\([^()|\r\n]*+\)|\()++"
)
_ARTICLE = r"(?:(?P<article>der|die|das) (?=(?:[a-zäöü]\w+ )*[A-ZÄÖÜ]\S*(?:$| [(\[]))|(?:il|lo|la) |l['’])"
# `Vorsatz oder Fahrlässigkeit` is one term, and `Recyclinghof oder Wertstoffhof` is two.
_MAYBE_SEVERAL = re.compile(r"(?<!-) (?:oder|od?\.|oppure|ovvero) |^1[.)] .* 2[.)] ")
_DITTO = r"""["„“”«»〃]+|''|idem|dit+o|dto\.?|s\. ?[ou]\.|wie oben|come sopra"""
_STILL_OPEN = r"to ?do|tbd|k\. ?a\.|n\. ?d\."
_SEE_ELSEWHERE = r"(?:→|[-=]+>|(?:siehe|vedi|vgl\.|cfr\.)[ :]).*"
_REMARK = re.compile(f"{_DITTO}|{_STILL_OPEN}|{_SEE_ELSEWHERE}", re.IGNORECASE)
_NEEDS_READING = re.compile(rf"""[,/(\["]|^[„“«»]|{_MAYBE_SEVERAL.pattern}| bzw| [-–] |^{_ARTICLE}| s\.[mf]\.$""")
_LEADING_ARTICLE = re.compile(_ARTICLE)
_LAST_BRACKETS = re.compile(r"(.+?) [(\[]([^()\[\]]+)[)\]]")
# As dictionaries write them: `Amt, das`, `giunta s.f.` and `Gemeinde, -n`.
_GENDER_AFTER = re.compile(r"(?:, ?(der|die|das|[mfn]\.?)|,? (s\.[mf]\.))(?= ?(?:$|[,/]))(?![^()]*\))")
_PLURAL_AFTER = re.compile(r", ?-(?:e[nrs]?|n|nen|s)(?= ?(?:$|[,/(]))")
_AFTER_DASH = re.compile("(.+) [-–] (.+)")
_CROSS_REFERENCE = re.compile(r"(\w+\.?):? (.+)")
_REFERENCES = by_word(
    {
        Status.ADMITTED: "also, auch, oder, bzw., kurz, syn., anche, oppure, ovvero",
        Status.OBSOLETE: "formerly, früher, ehemals, ehem., vormals",
        Status.DEPRECATED: "not, nicht, non",
    }
)


def written(term: str, label: str = "") -> str:
    """A term as a cell must have it to be read as it is. `label` is a word for its status."""
    is_mark = any(mark_of(term, status) is not None for status in DISCOURAGED)
    looks_like_no_term = is_mark or _REMARK.fullmatch(term) or GERMAN_OR_ITALIAN_TAG.fullmatch(term)
    if looks_like_no_term or _NEEDS_READING.search(term) or re.search("[|;]", term):
        term = '"' + term.replace('"', '""') + '"'
    return f"{term} ({label})" if label else term


@dataclass(frozen=True)
class TermCell:
    """`row` is the text of the row's other cells of terms."""

    language: str
    where: str
    row: str
    state: ImportState

    def read(self, cell: str) -> Iterator[Designation]:
        for piece in _PIECE.finditer(cell):
            if literal := piece["literal"] or piece["curly"]:
                labels = self.labels(piece["label"] or "") or self.state.field("note", piece["label"] or "")
                yield Designation(literal.replace('""', '"'), self.where, labels)
            elif _REMARK.fullmatch(text := clean(piece[0])):
                reason = tr(
                    "{text} is a remark, not a term. Write the term out, or put it in quotation marks if it is one.",
                    text=excerpt(text),
                )
                self.state.skip(self.where, reason)
            elif not PLACEHOLDER.fullmatch(text):
                is_plain = len(text) > MAX_TERM_CHARACTERS or not _NEEDS_READING.search(text)
                yield from [Designation(text, self.where, [])] if is_plain else self._interpret(text)

    def labels(self, text: str) -> list[Field]:
        """The fields that a text such as `f, AT, veraltet` stands for. None at all, unless every word is known."""
        if whole := self._label(text):
            return [whole]
        fields = [self._label(word) for word in re.split("[,;/]", text)]
        return list(filter(None, fields)) if all(fields) else []

    def _label(self, word: str) -> Field | None:
        word = word.strip()
        system = self.state.system(word) if self.language == GERMAN else None
        if key(word) in ABBREVIATIONS:
            return ABBREVIATION
        if key(word) in GENDERS and not word.isupper():
            return Field(FieldRole.GENDER.value, word, FieldRole.GENDER)
        if self.state.status(word) or key(word) in NEUTRAL_STATUSES:
            return Field(FieldRole.STATUS.value, word, FieldRole.STATUS)
        # A "Verordnung (EU)" is a kind of act.
        return Field(FieldRole.SYSTEM.value, word, FieldRole.SYSTEM) if system and word != System.EU else None

    def _interpret(self, text: str) -> list[Designation]:
        bracketed = _GENDER_AFTER.sub(lambda gender: f" ({gender[1] or gender[2]})", _PLURAL_AFTER.sub("", text))
        if (dashed := _AFTER_DASH.fullmatch(bracketed)) and self.labels(dashed[2]):
            bracketed = f"{dashed[1]} ({dashed[2]})"
        terms = [term for part in alternatives(bracketed, self.language) for term in self._terms(part)]
        if len(terms) > 1 or not text.startswith(terms[0].text):
            listed = ", ".join(excerpt(term.text) for term in terms)
            self.state.notice(self.where, tr("{cell} is read as {terms}.", cell=excerpt(text), terms=listed))
        elif "," in terms[0].text or SLASH.search(terms[0].text) or _MAYBE_SEVERAL.search(terms[0].text):
            reading = tr("{cell} is read as one term. If it is several, put | between them.", cell=excerpt(text))
            self.state.notice(self.where, reading)
        return terms

    def _terms(self, text: str) -> list[Designation]:
        """A term, and those in its brackets. Other remarks stay in the term, where the matcher passes over them."""
        fields: list[Field] = []
        further: list[Designation] = []
        if (article := _LEADING_ARTICLE.match(text)) and self.language == (GERMAN if article["article"] else ITALIAN):
            # "die" may be a plural's.
            fields += self.labels(article["article"]) if article["article"] in ("der", "das") else []
            text = text[article.end() :]
        while found := _LAST_BRACKETS.fullmatch(text):
            term, remark = found[1], found[2].strip()
            if self._abbreviates(remark, term):
                further.insert(0, Designation(remark, self.where, [ABBREVIATION]))
            elif labels := self.labels(remark):
                fields += labels
            elif self._abbreviates(term, remark):
                further.insert(0, Designation(term, self.where, [ABBREVIATION]))
                term = remark
            elif referred := self._referred(remark):
                further[:0] = referred
            else:
                break
            text = term
        for each in further:
            each.fields[:0] = [field for field in fields if self._holds_for_all(field)]
        return [Designation(text, self.where, fields), *further]

    def _holds_for_all(self, field: Field) -> bool:
        return field.role is FieldRole.SYSTEM or self.state.status(field.text) in DISCOURAGED

    def _abbreviates(self, short: str, long: str) -> bool:
        """German keeps many Italian abbreviations, as in `Einkommensteuer (IRPEF)`, and then the row has them twice."""
        if not looks_abbreviated(short) or looks_abbreviated(long):
            return False
        if self.labels(short):  # Allgemeiner Teil (AT), but not Amt (AT)
            return short.lower() == "".join(word[0] for word in long.lower().split()) and " " in long
        is_acronym = len(short) > 2 and short.isupper()
        return shortens(short, long) or (is_acronym and self._is_explained(short))

    def _is_explained(self, short: str) -> bool:
        others = re.split(r"\s*[()|;/\n]\s*", self.row)
        return short in others and any(shortens(short, other) for other in others if other != short)

    def _referred(self, remark: str) -> list[Designation]:
        """The terms of `auch: Gesuch` or `nicht: Patent`. In `nicht befristet`, no term follows."""
        found = _CROSS_REFERENCE.fullmatch(remark)
        if not found or not (":" in remark or found[2][0].isupper()):
            return []
        status = _REFERENCES.get(key(found[1])) or self.state.status(found[1])
        if status is None and key(found[1]) not in ABBREVIATIONS:
            return []
        label = Field(FieldRole.STATUS.value, status.value, FieldRole.STATUS) if status else ABBREVIATION
        return [Designation(term, self.where, [label]) for term in alternatives(found[2], self.language)]
