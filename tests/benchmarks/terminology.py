"""Checking the German civil code against 13,000 concepts, beside spaCy. Run: python -m tests.benchmarks.terminology"""

import re
import sys
from collections import Counter
from functools import partial

import msgspec
import spacy
from spacy.matcher import PhraseMatcher

from cotext.api.termbases import TERMBASES_PATH
from cotext.api.terminology import CHECK
from cotext.inference.building.publish import build
from cotext.inference.store import ModelSpec, ModelStore
from cotext.settings import Settings
from cotext_terminology.formats.termbases import write_termbase
from cotext_terminology.termbase import GERMAN, Concept, System, Term, Termbase
from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.termbase_import import BISTRO_CONCEPTS, generate_concepts
from tests.benchmarks.texts import DATA
from tests.servers import started

PEER = ModelSpec("de_core_news_sm", "pipeline")
RUNS = 5
LEAST_SPEEDUP = 15
WORST_RATIO = 12
MOST_MEGABYTES = 1_500


def termbases(text):
    """In the second, every noun of the code is a term, and one in five is foreign: the most findings possible."""
    generated = generate_concepts()
    nouns = [
        noun for noun, _ in Counter(re.findall(r"\b(?:die|das|eine?) ([A-ZÄÖÜ][a-zäöüß]{3,})\b", text)).most_common()
    ]
    dense = [
        Concept(f"noun-{number}", (Term(noun, GERMAN, (System.ST if number % 5 else System.DE,)), *concept.terms))
        for number, (noun, concept) in enumerate(zip(nouns, generated, strict=False), 1)
    ]
    return {"generated": generated, "dense": (*dense, *generated[len(dense) :])}


def spacy_seconds(text, concepts):
    """With only the components that lemmas need, and one term a concept. Loading and building are not timed."""
    store = ModelStore(Settings.load().models_dir)
    if store.state(PEER) != "ready":
        build(store, PEER)
    nlp = spacy.load(store.open(PEER).path, exclude=["parser", "ner", "tagger", "morphologizer", "attribute_ruler"])
    matcher = PhraseMatcher(nlp.vocab, attr="LEMMA")
    matcher.add("terms", list(nlp.pipe(concept.terms_in(GERMAN)[0].text for concept in concepts)))
    runs = [timed(lambda: sum(len(matcher(doc)) for doc in nlp.pipe(text.split("\n\n")))) for _ in range(2)]
    return min(runs)


def check(server, termbase, texts):
    body = msgspec.json.encode({"termbase": termbase, "segments": [{"text": text} for text in texts]})
    seconds, response = timed(partial(server.http.post, CHECK.path, content=body))
    return seconds, sum(response.raise_for_status().json()["summary"]["counts"].values())


def measure(server, name, concepts, text):
    table = write_termbase(Termbase(name, 1, concepts), "csv")
    server.http.put(f"{TERMBASES_PATH}/{name}", content=table).raise_for_status()
    first, findings = check(server, name, [text])
    shapes = [text], text.split("\n\n"), [text * 10]
    # The shapes in turn, so that a busy spell of the machine meets them all.
    runs = [[check(server, name, texts)[0] for texts in shapes] for _ in range(RUNS)]
    whole, paragraphs, tenfold = map(min, zip(*runs, strict=True))
    print(
        f"{name}: {findings:,} findings; {whole:.2f} s as one text, {paragraphs:.2f} s as paragraphs; "
        f"{first:.2f} s the first time; ten times the text {tenfold:.2f} s, ratio {tenfold / whole:.1f}"
    )
    return whole, tenfold / whole


def main():
    text = (DATA / "terminology/statutes/DE_BGB.md").read_text()
    concepts = termbases(text)
    print(f"{len(text):,} characters, {BISTRO_CONCEPTS:,} concepts, over HTTP, best of {RUNS}")
    with started("run", "terminology", max_characters=20_000_000, max_body_bytes=2**26) as server:
        results = {name: measure(server, name, each, text) for name, each in concepts.items()}
        megabytes = peak_megabytes(server.process)
    peer, matches = spacy_seconds(text, concepts["dense"])
    speedups = {name: round(peer / seconds, 1) for name, (seconds, _) in results.items()}
    print(
        f"spaCy: {peer:.1f} s, {matches:,} matches. Times as fast: {speedups}. The service's peak: {megabytes:.0f} MB"
    )
    linear = all(ratio <= WORST_RATIO for _, ratio in results.values())
    if min(speedups.values()) < LEAST_SPEEDUP or not linear or megabytes > MOST_MEGABYTES:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
