"""The requests that cost each service most, within the default limits or just past them."""

import json
from collections.abc import Callable
from itertools import count, islice, product
from string import ascii_lowercase
from typing import NamedTuple

import psutil

from cotext.api import boundary, concreteness, corpus, wsi
from cotext.api.envelope import Endpoint
from cotext.settings import Settings
from cotext_corpus.checking.checker import LONGEST_REPLY

ITEMS = Settings.model_fields["max_items"].default
# Both leave room for a request's other fields.
CHARACTERS = Settings.model_fields["max_characters"].default - 1000
BYTES = Settings.model_fields["max_body_bytes"].default - 1000

# One character that the tokenizers' normal form spells with eighteen.
LIGATURE = "\ufdfa"
SPANISH = "Mi hermana compró un libro en la estación."


class Case(NamedTuple):
    endpoint: Endpoint
    name: str
    body: object = None
    """JSON, bytes or an `Encoded` form, or a function that makes one. Clients share out a list of them."""
    query: str = ""
    given: Callable = lambda server: {}
    """Stores what the request needs, and gives the parameters of its path."""
    must_stop: bool = True


class Encoded(NamedTuple):
    content: bytes
    media_type: str


def filled(unit, length=CHARACTERS):
    return unit * (length // len(unit))


def words(number):
    letters = (word for length in count(4) for word in product(ascii_lowercase, repeat=length))
    return list(map("".join, islice(letters, number)))


def parts(text, number=ITEMS):
    length = len(text) // number
    return [text[start : start + length] for start in range(0, length * number, length)]


def tiny_items(field, item, before=""):
    return f'{{{before}"{field}":[{filled(f"{item},", BYTES)}{item}]}}'.encode()


def padded(fields):
    """For a request that has room for little but white space."""
    return b"{%b%b}" % (fields, b" " * BYTES)


def database_url(server):
    return psutil.Process(server.process.pid).environ()["COTEXT_DATABASE_URL"]


def zeros(field):
    return tiny_items(field, "0", '"on_error":"item",')


def distinct():
    return " ".join(words(CHARACTERS // 5))


def pairs(text, number):
    return {"pairs": [{"first": part[::2], "second": part[1::2]} for part in parts(text, number)]}


def boundary_requests():
    segments, passages = boundary.SEGMENTS, boundary.PASSAGES
    yield segments, "brackets", {"text": filled("(")}
    yield segments, "brackets, max_tokens", {"text": filled("("), "max_tokens": 256}
    yield segments, "Chinese, max_tokens", {"sentences": [filled("中")], "max_tokens": 256}
    yield segments, "no spaces, max_chars", {"text": filled("a"), "max_chars": 1000}
    yield segments, "one-letter sentences", {"text": filled("A! ")}
    yield segments, "full stops", {"text": filled("a. ")}
    yield segments, "one-letter lines", {"text": filled("A\n")}
    yield segments, "Markdown list", {"text": filled("- a\n"), "format": "markdown"}
    yield segments, "Markdown table", {"text": "a|b\n-|-\n" + filled("a|b\n"), "format": "markdown"}
    yield segments, "speakers", {"text": filled("Q: A\n")}
    yield segments, "captions", {"text": "WEBVTT\n\n00:01.000 --> 00:02.000\n" + filled("a\n")}
    yield segments, "most sentences", {"text": filled("We met them in Rome. "), "max_sentences": 1}
    yield segments, "explained", {"text": ". It ".join(parts(distinct()[:1_800_000])), "explain": True}
    heading = f"# {filled('a', 1_000_000)}\n\n{filled('We met them. ', 50_000)}"
    yield segments, "long heading", {"text": heading, "format": "markdown", "max_sentences": 1}
    yield boundary.DOCUMENTS, "one-letter sentences", {"texts": parts(filled("A! "), 20)}
    yield boundary.DOCUMENTS, "tiny texts", {"texts": parts(filled("A! "))}
    yield boundary.NEXT_SENTENCE, "brackets", pairs(filled("("), 50)
    yield boundary.NEXT_SENTENCE, "list of 0", zeros("pairs")
    yield boundary.PAIRS, "one pair", pairs(filled("Q: A\n\n"), 1)
    yield boundary.PAIRS, "commas", pairs(",".join(distinct())[:CHARACTERS], 800)
    yield passages, "brackets", {"text": filled("(")}
    yield passages, "mentions", {"text": filled("tax ")}
    aliases = [
        {"name": "a", "aliases": parts(each, len(each) // 20)} for each in parts(",".join(distinct())[:CHARACTERS], 10)
    ]
    yield passages, "many aliases", {"text": "a", "topics": aliases}
    name = filled("a", 1_000_000)
    yield passages, "long name", {"text": filled("NATO ", 20_000), "topics": [{"name": name, "aliases": ["NATO"]}]}


def concreteness_requests():
    def texts(*listed):
        return {"language": "en", "texts": listed}

    def target(text, **place):
        return {"language": "en", "items": [{"text": text, **place}]}

    yield concreteness.TEXTS, "commas", texts(filled(","))
    yield concreteness.TEXTS, "one sentence", texts(filled("ox,"))
    yield concreteness.TEXTS, "short sentences", texts(filled("Ox! "))
    yield concreteness.TEXTS, "Chinese", texts(filled("中,"))
    yield concreteness.TEXTS, "ligatures", texts(filled(f"{LIGATURE * 59} "))
    yield concreteness.TEXTS, "tiny texts", texts(*parts(distinct()))
    yield concreteness.TEXTS, "list of 0", zeros("texts")
    yield concreteness.TEXTS, "too many texts", tiny_items("texts", '"ox"', '"language":"en",')
    yield concreteness.TARGETS, "offsets", target(filled("a,"), start=0, end=1)
    yield concreteness.TARGETS, "occurrences", target(filled("a,"), target="a", occurrence=900_000)
    yield concreteness.TARGETS, "distinct words", target(distinct(), target="field")
    yield concreteness.TARGETS, "long target", target("a", target=filled("a,"))
    items = [{"text": text, "start": 0, "end": 1} for text in [filled("中,", CHARACTERS // ITEMS)] * ITEMS]
    yield concreteness.TARGETS, "tiny items", {"language": "en", "items": items}
    yield concreteness.TEXTS, "no language", {"texts": parts(distinct()), "on_error": "item"}
    yield concreteness.TEXTS, "line-end hyphens", texts(distinct().replace(" ", "-\n")[:CHARACTERS])
    most = min(ITEMS, CHARACTERS // 200)
    phrases = (" ".join(f"un{word * 4}ness" for word in part.split()) for part in parts(distinct()[: 40 * most], most))
    yield concreteness.WORDS, "long non-words", {"language": "en", "words": [*phrases], "on_error": "item"}
    yield concreteness.WORDS, "ligatures", {"language": "en", "words": [f"{LIGATURE * 23} " * 8] * most}
    yield concreteness.WORDS, "one long word", {"words": [filled("a,")]}
    yield concreteness.WORDS, "list of 0", zeros("words")


def wsi_requests():
    def uses(word, language, texts):
        instances = [{"id": number, "text": text} for number, text in enumerate(texts)]
        return {"word": word, "language": language, "instances": instances}

    for language in ("zh", "de"):  # These encoders are loaded at their first use, and count from then on.
        yield wsi.INDUCE, f"first in {language}", uses("a", language, ["a"])
    yield wsi.INDUCE, "occurrences", uses("a", "en", [filled("a ")])
    yield wsi.INDUCE, "distinct words", uses("bank", "en", [distinct()])
    yield wsi.INDUCE, "Chinese", uses("a", "zh", [filled("A")])
    yield wsi.INDUCE, "tiny items", uses("a", "en", [f"a {text}" for text in parts(distinct()[:1_900_000])])
    yield wsi.INDUCE, "ligatures", uses("a", "de", [f"a {number} {LIGATURE * 90}" for number in range(ITEMS)])
    grouped = [
        {"id": number, "text": f"a {text}", "group": str(number % 200)} for number, text in enumerate(words(2000))
    ]
    yield wsi.INDUCE, "most groups", {"word": "a", "language": "en", "senses": 100, "instances": grouped}
    yield wsi.ASSIGN, "list of 0", zeros("instances")
    weights = dict.fromkeys(map(chr, range(0x4E00, 0x4E00 + 50)), 1)
    yield wsi.EVALUATE, "ties", {"gold": dict.fromkeys(words(ITEMS), 1), "system": dict.fromkeys(words(ITEMS), weights)}


def longest_reply(request):
    """Of the chat model. Each is new, so that no cache answers for it."""
    return f"{request.get('seed')} {filled('ella,él,', LONGEST_REPLY)}"


def corpus_requests():
    def checked(contexts):
        return {"items": [{"sentence": "a", "keywords": ["a"], "context": context} for context in contexts]}

    yield corpus.KEYWORDS, "one sentence", {"sentences": [filled("中 ")]}
    yield corpus.KEYWORDS, "brackets", {"sentences": [f"a{'(' * 1998}"] * 1000, "min_words": 1}
    yield corpus.KEYWORDS, "list of 0", zeros("sentences")
    yield corpus.CHECK, "clauses", checked(parts(distinct().replace(" ", ","), 101))
    yield corpus.CHECK, "keyword", checked(parts(filled("a,"), 101))
    yield corpus.CHECK, "ligatures", checked(parts(distinct().replace(" ", LIGATURE * 50)[:CHARACTERS], 101))
    yield corpus.GENERATE, "longest replies", {"sentences": [SPANISH] * ITEMS, "max_attempts": 10, "candidates": 5}
    longest = [f"{SPANISH} {part}" for part in parts(distinct()[:1_900_000], 1000)]
    yield corpus.GENERATE, "long sentences", {"sentences": longest, "max_words": 1000, "on_error": "item"}
    yield corpus.SAMPLE_SIZE, "white space", padded(b'"population":1')
    yield corpus.BIAS, "gender words", {"texts": [filled("él a ")], "stop_words": [], "window": 100}
    yield corpus.BIAS, "distinct words", {"texts": [distinct()], "top": 10**6}
    for name, first, number in (("most ratings", "中", 990), ("too many ratings", "", 1990)):
        scores = {first + chr(0x4E00 + item): item % 7 for item in range(number)}
        yield corpus.RATINGS, name, {"ratings": dict.fromkeys(words(1000), scores)}


def gateway_requests():
    """It reads no body that it passes on, so only their sizes count. The corpus service stands behind it."""
    yield corpus.KEYWORDS, "largest bodies", zeros("sentences")
    yield corpus.KEYWORDS, "large answers", {"sentences": [0] * ITEMS, "on_error": "item"}


def encoded(body):
    if isinstance(body, Encoded):
        return body
    if not isinstance(body, bytes):
        body = b"" if body is None else json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
    return Encoded(body, "application/json")
