"""The check's speed on drafts, beside spaCy, and on translations. Run: python -m tests.benchmarks.terminology"""

import json
import re
import statistics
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
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.store.starter import STARTER
from cotext_terminology.termbase import GERMAN, Concept, System, Term, Termbase
from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.termbase_import import BISTRO_CONCEPTS, generate_concepts
from tests.benchmarks.texts import DATA
from tests.benchmarks.verdicts import HELD_OUT
from tests.servers import started

PEER = ModelSpec("de_core_news_sm", "pipeline")
RUNS = 5
LEAST_SPEEDUP = 15
WORST_RATIO = 12
MOST_MEGABYTES = 1_500
MOST_MILLISECONDS = 50
MOST_SECONDS = 60
SYSTEM = "google_gemini-2.5-flash_noterms"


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


def check(server, termbase, texts, source=None):
    segments = [{"text": text, "source": source} for text in texts]
    body = msgspec.json.encode({"termbase": termbase, "segments": segments})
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


def paragraph_milliseconds(server, pairs):
    """Each paragraph has four sentences, and is sent once."""
    paragraphs = [joined(pairs[start : start + 4], " ") for start in range(0, len(pairs) - 4, 4)]
    times = [1000 * check(server, STARTER, [text], source)[0] for source, text in paragraphs]
    return statistics.median(times), statistics.quantiles(times, n=10)[-1]


def joined(pairs, separator):
    return [separator.join(side) for side in zip(*pairs, strict=True)]


def translations():
    """Sentences with a translation: the model-written right ones, and LegISTyr's by one system."""
    with (HELD_OUT / "right.tsv").open(encoding="utf-8") as file:
        right = [line.rstrip("\n").split("\t") for line in file][1:]
    items = map(json.loads, (DATA / "terminology/legistyr_dev.jsonl").read_text().splitlines())
    return right, [(item["source"], item["translations"][SYSTEM]) for item in items]


def measure_translations(server):
    right, machine = translations()
    medians = []
    for name, pairs in {"right": right, "machine": machine[:200]}.items():
        median, slow = paragraph_milliseconds(server, pairs)
        print(f"A paragraph with its source, {name} translations: median {median:.0f} ms, nine in ten {slow:.0f} ms")
        medians.append(median)
    seconds = []
    for pairs in (machine[::10], machine + right):
        source, text = joined(pairs, "\n\n")[0], joined(pairs, " ")[1]
        seconds.append((check(server, STARTER, [text], source)[0], len(text)))
        print(f"Two texts of {len(text):,} characters, whose paragraphs differ: {seconds[-1][0]:.1f} s")
    (short, fewer), (long, more) = seconds
    return max(medians) < MOST_MILLISECONDS and long < MOST_SECONDS and long / more < 1.2 * short / fewer


def main():
    text = (DATA / "terminology/statutes/DE_BGB.md").read_text()
    contexts = (DATA / "terminology/bistro_contexts_dev.jsonl").read_text().splitlines()
    south_tyrolean = "\n\n".join(json.loads(line)["text"] for line in contexts)
    concepts = termbases(text)
    print(f"{len(text):,} characters, {BISTRO_CONCEPTS:,} concepts, over HTTP, best of {RUNS}")
    with started("run", "terminology", max_characters=20_000_000, max_body_bytes=2**26) as server:
        results = {name: measure(server, name, each, text) for name, each in concepts.items()}
        megabytes = peak_megabytes(server.process)
        by_starter = {
            name: (min(check(server, STARTER, [each])[0] for _ in range(RUNS)), len(each))
            for name, each in {"the civil code": text, "bistro's contexts": south_tyrolean}.items()
        }
        translations_are_fast = measure_translations(server)
    peer, matches = spacy_seconds(text, concepts["dense"])
    speedups = {name: round(peer / seconds, 1) for name, (seconds, _) in results.items()}
    print(
        f"spaCy: {peer:.1f} s, {matches:,} matches. Times as fast: {speedups}. The service's peak: {megabytes:.0f} MB"
    )
    for name, (seconds, characters) in by_starter.items():
        speedup = peer / len(text) * characters / seconds
        print(f"The starter on {name}, {characters:,} characters: {seconds:.2f} s, {speedup:.1f} times as fast")
    linear = all(ratio <= WORST_RATIO for _, ratio in results.values())
    if min(speedups.values()) < LEAST_SPEEDUP or not linear or megabytes > MOST_MEGABYTES or not translations_are_fast:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
