"""How well `cotext wsi --corpus` tells a word's nouns from its verbs, and which of its forms it finds.

The labels are the data sets' own. For Wikipedia they are spaCy's, and so model-labelled.
"""

import csv
import json
import lzma
import re
from collections import Counter
from functools import cache

import spacy

from cotext.api.envelope import Span
from cotext.cli.output import print_table
from cotext.inference.store import ModelSpec, ModelStore
from cotext.settings import Settings
from cotext_wsi.search.parts_of_speech import Setting, rule_for
from cotext_wsi.search.search import Matcher
from tests.benchmarks.texts import DATA, lines_of

CHARACTERS = 400_000
SUFFIXES = {"NOUN": "n", "VERB": "v", "N": "n", "V": "v", "noun": "n", "verb": "v"}
matcher = cache(Matcher)


def is_taken(word, language, text, start):
    own = matcher(word, language)
    return any(span.start == start and own.is_use(text, span) for span in own.occurrences.find(text))


def labelled():
    """(Set, language, word with its part of speech, text, start)."""
    for path in sorted((DATA / "wsi").glob("*.jsonl")):
        for each in lines_of(f"wsi/{path.name}"):
            if "instances" in each:
                word = each["word"] + (f".{SUFFIXES[each['pos']]}" if each.get("pos") in SUFFIXES else "")
                uses = (use for use in each["instances"] if "start" in use)
                yield from ((path.stem, each["language"], word, use["text"], use["start"]) for use in uses)
            elif suffix := SUFFIXES.get(each["id"].split(".")[1]):
                yield path.stem, "it", f"{each['lemma']}.{suffix}", each["sentence1"], each["start1"]
    with (DATA / "concreteness/CONcreTEXT_trial_IT.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            start = [token.start() for token in re.finditer(r"\S+", row["TEXT"])][int(row["INDEX"])]
            yield "CONcreTEXT IT", "it", f"{row['TARGET']}.{SUFFIXES[row['POS']]}", row["TEXT"], start


def homographs(name, pipeline, most=40):
    """The tokens of the commonest spellings that are often a noun and often a verb."""
    nlp = spacy.load(
        ModelStore(Settings.load().models_dir).path(ModelSpec(pipeline, "pipeline")), disable=["ner", "parser"]
    )
    with lzma.open(DATA / f"sections/{name}.jsonl.xz", "rt") as file:
        sections = (section for line in file for section in json.loads(line)["sections"])
        text = "\n".join(paragraph for section in sections for paragraph in section["paragraphs"][:1])
    tokens = [token for doc in nlp.pipe(text[:CHARACTERS].split("\n")) for token in doc if token.pos_ in SUFFIXES]
    counts = Counter((token.lower_, token.pos_) for token in tokens)
    both = Counter({form: min(count, counts[form, "VERB"]) for (form, pos), count in counts.items() if pos == "NOUN"})
    chosen = {form for form, count in both.most_common(most) if count}
    lemmas = {(token.lower_, token.pos_): token.lemma_ for token in tokens}
    return [
        (token, lemmas[token.lower_, "NOUN"], lemmas[token.lower_, "VERB"])
        for token in tokens
        if token.lower_ in chosen
    ]


def measure_labelled():
    found, total, mistaken = Counter(), Counter(), Counter()
    for name, language, word, text, start in labelled():
        key = name, word[-1] if word[-2:-1] == "." else ""
        total[key] += 1
        found[key] += is_taken(word, language, text, start)
        if language == "it":  # With no tagger at hand, each use stands in for a homograph of the other class.
            span = Span(start, re.compile(r"\w*").match(text, start).end())
            mistaken[key] += rule_for(language, "verb" if key[1] == "n" else "noun")(Setting.of(text, span), word)
    rows = ([*key, n, found[key] / n, mistaken[key] / n if key in mistaken else None] for key, n in total.items())
    print_table("Labelled uses", ["Set", "Class", "Uses", "Found", "Would pass for the other class"], rows)


def measure_homographs():
    rows = []
    for language, name, pipeline in [
        ("en", "wiki300_dev", "en_core_web_md"),
        ("de", "wikipedia_de_dev", "de_core_news_sm"),
    ]:
        tokens = homographs(name, pipeline)
        for position, part in enumerate(["NOUN", "VERB"]):
            taken = Counter(
                (
                    token.pos_ == part,
                    is_taken(f"{words[position]}.{SUFFIXES[part]}", language, token.doc.text, token.idx),
                )
                for token, *words in tokens
            )
            own, hits = taken[True, True] + taken[True, False], taken[True, True]
            rows.append(
                [language, part, len(tokens), own / len(tokens), hits / (hits + taken[False, True]), hits / own]
            )
    print_table(
        "Homographs in Wikipedia", ["Language", "Sought", "Tokens", "Share of them", "Precision", "Recall"], rows
    )


if __name__ == "__main__":
    measure_labelled()
    measure_homographs()
