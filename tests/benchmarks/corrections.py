"""Corrections with a change of gender in real contexts. Run: python -m tests.benchmarks.corrections --help

Half of the cases replace a term by one of its own concept, from the starter or LegISTyr. The others replace any noun
of the text by a starter term, so their sense is odd, and only their grammar can be judged. A hash splits the contexts
into a half for development and a half to report on.
"""

import argparse
import csv
import random
import re
import time
from collections import Counter
from pathlib import Path
from zlib import crc32

from cotext.language.lexicon import lemma
from cotext.language.sentences import split_sentences
from cotext_terminology.editing.replacements import replacements_for
from cotext_terminology.editing.terms import phrase_of
from cotext_terminology.editing.word_edits import applied
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.matching.index import Matcher
from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import GERMAN, Concept, System, Term
from cotext_terminology.verdicts import valid_terms
from tests.benchmarks.texts import DATA, lines_of

MOST_OF_A_TERM = 3
MARKUP = re.compile(r"[\\`]|<sup>\w+</sup>|^[> ]+", re.MULTILINE)
AFTER_WORD = re.compile(r"(?<=[a-zäöüß] )[A-ZÄÖÜ][a-zäöüß]{4,}\b(?![-.])")


def statute_contexts():
    """Two sentences each, since a pronoun may stand in the next."""
    for path in sorted((DATA / "terminology/statutes").glob("*.md")):
        for line in path.read_text().split("\n\n"):
            paragraph = " ".join(MARKUP.sub("", line).split())
            if 60 < len(paragraph) < 1500 and not re.search(r"[#|*\[]", paragraph):
                spans = list(split_sentences(paragraph, GERMAN))
                for first in range(0, len(spans), 2):
                    context = paragraph[spans[first].start : spans[first : first + 2][-1].end]
                    yield context, context


def contexts_by_source(half):
    """The translations of one sentence are alike, so they go to the same half."""
    sources = {
        "statutes": statute_contexts(),
        "bistro": ((row["text"], row["text"]) for row in lines_of("terminology/bistro_contexts_dev.jsonl")),
        "LegISTyr": (
            (row["source"], text)
            for row in lines_of("terminology/legistyr_dev.jsonl")
            for text in row["translations"].values()
        ),
    }
    return {
        name: [(key, text) for key, text in pairs if text and len(text) < 700 and crc32(key.encode()) % 2 == half]
        for name, pairs in sources.items()
    }


def known_concepts():
    concepts = list(read_starter().concepts)
    with (DATA / "terminology/concepts_dev.tsv").open(encoding="utf-8") as file:
        for number, row in enumerate(csv.DictReader(file, delimiter="\t")):
            cells = (row[column] for column in ("st_terms", "st_variants", "AT", "DE", "CH", "foreign_unspecified"))
            names = dict.fromkeys(name for cell in cells for name in cell.split("|") if name)
            concepts.append(Concept(str(number), tuple(Term(name, GERMAN, (System.ST,)) for name in names)))
    return concepts


def genders(term):
    found = phrase_of(term)
    return found.head.genders if found and not found.head.is_plural else None


def differ(old, new):
    return genders(old) and genders(new) and genders(old).isdisjoint(genders(new))


def synonym_cases(text, matcher):
    for match in longest(match for matches in matcher.in_text(text) for match in matches):
        concept, old = match.entries[0]
        if old.language == GERMAN and not match.part:
            yield from ((match, old, new) for new in concept.terms_in(GERMAN) if differ(old, new))


def noun_cases(text, targets, chance):
    for word in AFTER_WORD.finditer(text):
        old = Term(lemma(word[0], GERMAN) or "", GERMAN)
        if old.text.istitle() and differ(old, new := chance.choice(targets)):
            yield Match(*word.span(), []), old, new


def draw(count, half, seed):
    """Each context once, each term a few times at most, and no plurals, whose gender never shows."""
    chance, concepts, sources = random.Random(seed), known_concepts(), contexts_by_source(half)
    matcher = Matcher(index_of(concepts))
    targets = [terms[0] for concept in read_starter().concepts if (terms := valid_terms(concept))]
    used_contexts, used_terms, cases = set(), Counter(), []
    while len(cases) < count:
        source = chance.choice(sorted(sources))
        key, text = chance.choice(sources[source])
        is_synonym = len(cases) % 2 == 0
        found = synonym_cases(text, matcher) if is_synonym else noun_cases(text, targets, chance)
        limit = MOST_OF_A_TERM * max(count // 200, 1)
        found = [case for case in found if used_terms[case[1].text] < limit and is_singular(text, *case[:2])]
        if found and key not in used_contexts:
            match, old, new = chance.choice(found)
            used_contexts.add(key)
            used_terms[old.text] += 1
            cases.append((source, "synonym" if is_synonym else "any noun", text, match, old, new))
    return cases


def is_singular(text, match, old):
    head = phrase_of(old).head
    words = text[match.start : match.end].split()
    return head.plural in (head.lemma, head.genitive) or not {head.plural, f"{head.plural}n"} & set(words)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["development", "report"], default="development")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="A TSV file of the cases, before and after, for labelling.")
    options = parser.parse_args()
    rows, seconds = [], 0
    for source, kind, text, match, old, new in draw(options.count, int(options.half == "report"), options.seed):
        start = time.process_time()
        offered = replacements_for(text, match, old, [new])
        seconds += time.process_time() - start
        before, after = text[: match.start], text[match.end :]
        marked = f"{before}[{text[match.start : match.end]}]{after}"
        corrected = applied(text, offered.edits) if offered.edits else ""
        rows.append([source, kind, old.text, new.text, marked, corrected, before + offered.forms[0] + after])
    edited = sum(bool(row[5]) for row in rows)
    print(f"{edited} of {len(rows)} get edits ({edited / len(rows):.1%}), in {seconds / len(rows) * 1000:.2f} ms each")
    if options.out:
        with options.out.open("w", encoding="utf-8", newline="") as file:
            header = ["source", "kind", "old", "new", "before", "after", "only_the_term_replaced"]
            csv.writer(file, delimiter="\t").writerows([header, *rows])


if __name__ == "__main__":
    main()
