"""Every endpoint on a small and a large input, through the gateway with the cache off, as a Markdown table.

    python -m tests.benchmarks.endpoints [SERVICE ...]

Each call is made by the Python client, and timed twice: as a whole, and from the request's bytes to the response's.
"""

import statistics
import sys
from collections import defaultdict
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import httpx

from cotext.api import languagetool
from cotext.api.endpoints import ENDPOINTS, find_endpoint
from cotext.api.gateway import TABLE, TEXT
from cotext.api.review import NewDocument, ReviewTopic
from cotext.client import Client
from cotext.files.formulas import write_csv
from tests.benchmarks.documents import word_document
from tests.benchmarks.measuring import timed
from tests.benchmarks.termbase_import import BISTRO_CONCEPTS, generate_multiterm
from tests.benchmarks.terminology import joined, translations
from tests.benchmarks.texts import DATA, lines_of, sentence_pairs, speeches
from tests.chat import mock_chat
from tests.servers import started

SMALL, LARGE = range(2)
RUNS = {SMALL: 7, LARGE: 3}
NOTHING = ""
TIMED = ENDPOINTS | {"gateway": [TEXT, TABLE]}


class Timing(NamedTuple):
    input: str
    http_seconds: float
    client_seconds: float


class TimingTransport(httpx.HTTPTransport):
    def __init__(self):
        super().__init__()
        self.exchanges = []

    def handle_request(self, request):
        seconds, response = timed(partial(self._exchange, request))
        own = next((each for each in TIMED["gateway"] if each.path == request.url.path), None)
        self.exchanges.append((own or find_endpoint(request.method, request.url.path), seconds))
        return response

    def _exchange(self, request):
        response = super().handle_request(request)
        response.read()
        return response


class Run:
    """One pass over a service's endpoints, with inputs of one size."""

    def __init__(self, client, transport, size, number):
        self.client, self.number, self.timings = client, number, {}
        self._transport, self._size = transport, size

    def size(self, small, large):
        return (small, large)[self._size]

    def time(self, described, call, /, *arguments, **options):
        """The row is that of the endpoint that `call` reaches. The parts of a list that the client splits add up."""
        self._transport.exchanges.clear()
        seconds, answer = timed(partial(call, *arguments, **options))
        endpoints, parts = zip(*self._transport.exchanges, strict=True)
        [endpoint] = set(endpoints)
        self.timings[endpoint] = Timing(described, sum(parts), seconds)
        return answer


class Supply:
    """Gives each item once, since a service remembers what its dictionaries said of a word."""

    def __init__(self, items):
        self._items = iter(items)

    def take(self, number):
        taken = list(islice(self._items, number))
        assert len(taken) == number, "The data has run out."
        return taken

    def text(self, characters):
        """Whole items, up to the first that reaches this length."""
        text = self.take(1)[0]
        while len(text) < characters:
            text += " " + self.take(1)[0]
        return text


def counted(number, noun):
    return f"{number:,} {noun}{'s' * (number != 1)}"


def speech_sentences():
    return Supply(each for speech in lines_of("boundary/sotu_train.jsonl") for each in speech["sentences"])


def spanish_sentences():
    return (DATA / "corpus/tatoeba/spa_8_9_words.txt").read_text().splitlines()


def boundary():
    pairs = Supply({"first": first, "second": second} for first, second in sentence_pairs(1000))
    sentences = speech_sentences()

    def measure(run):
        client, number = run.client.boundary, run.size(1, 100)
        run.time(counted(number, "pair"), client.next_sentence, pairs.take(number))
        run.time(counted(number, "pair"), client.pairs, pairs.take(number))
        length = run.size(2_000, 100_000)
        run.time(counted(length, "character"), client.segments, sentences.text(length))
        texts = [sentences.text(2_000) for _ in range(run.size(1, 50))]
        run.time(f"{counted(len(texts), 'text')} of 2,000 characters", client.documents, texts)
        length = run.size(2_000, 15_000)
        run.time(counted(length, "character"), client.passages, sentences.text(length))
        measure_review(run, [sentences.text(4_000) for _ in range(run.size(1, 20))])

    return measure


def measure_review(run, texts):
    review, name = run.client.review, f"speeches-{run.number}"
    topics = [ReviewTopic(word) for word in ("year", "nation", "people", "world", "government", "Congress")]
    time = partial(run.time, f"A collection of {counted(len(texts), 'document')}")
    described = f"{counted(len(texts), 'document')} of 4,000 characters"
    run.time(described, review.add, name, map(NewDocument, texts), topics)
    time(review.collections)
    time(review.collection, name)
    document = time(review.documents, name).documents[0]
    time(review.update_document, name, document.id, title="State of the Union")
    passage = time(review.next, name, "Ada").passage
    time(review.passage, name, passage.id)
    time(review.links, name, passage.id)
    time(review.act, name, passage, "Ada", "accept")
    while passage := review.next(name, "Ada").passage:
        review.act(name, passage, "Ada", "accept")
    time(review.passages, name)
    time(review.export, name, "pairs")
    time(review.export_summary, name)
    time(review.delete_topic, name, topics[0].name)
    time(review.delete_document, name, document.id)
    time(review.delete, name)


def concreteness():
    contexts = [use for word in lines_of("wsi/en_semeval2013.dev.jsonl") for use in word["instances"]]
    items = Supply({key: use[key] for key in ("text", "start", "end")} for use in contexts)
    sentences = speech_sentences()
    norms = (DATA / "concreteness/Brysbaert2014.tsv").read_text().splitlines()[1:]
    words = Supply(line.partition("\t")[0] for line in norms)

    def measure(run):
        client, number = run.client.concreteness, run.size(1, 200)
        run.time(counted(number, "sentence"), client.targets, "en", items.take(number))
        run.time(counted(number, "sentence"), client.texts, "en", sentences.take(number))
        number = run.size(1, 500)
        run.time(counted(number, "word"), client.words, "en", words.take(number))

    return measure


def corpus():
    lines = spanish_sentences()
    for_keywords, for_checks = Supply(lines), Supply(reversed(lines))

    def measure(run):
        client, number = run.client.corpus, run.size(1, 1_000)
        run.time(counted(number, "sentence"), client.keywords, for_keywords.take(number))
        sentences = for_checks.take(run.size(1, 200))
        items = [
            {"sentence": sentence, "keywords": chosen.keywords, "context": " ".join(for_checks.take(2))}
            for sentence, chosen in zip(sentences, client.keywords(sentences).results, strict=True)
        ]
        run.time(counted(len(items), "item"), client.check, items)
        number = run.size(1, 20)
        described = f"{counted(number, 'sentence')}, a chat model that answers at once"
        run.time(described, client.generate, for_checks.take(number), max_attempts=1)
        number = run.size(10, 5_000)
        run.time(counted(number, "text"), client.bias, lines[:number])
        number = run.size(10, 2_000)
        scores = {
            str(rater): {str(item): len(lines[item + rater]) for item in range(number)}
            for rater in range(run.size(2, 10))
        }
        run.time(f"{len(scores)} raters, {counted(number, 'item')}", client.ratings, scores)
        sheet = write_csv(
            [["item", *scores], *([item, *(each[item] for each in scores.values())] for item in scores["0"])]
        )
        described = f"{len(scores)} raters, {counted(number, 'item')}"
        run.time(described, client.rating_sheet, ("scores.csv", sheet))
        number = run.size(10, 5_000)
        rows = write_csv([["sentence", "context"], *([line, line] for line in lines[:number])])
        run.time(f"{counted(number, 'row')} of CSV", client.texts, ("corpus.csv", rows))
        run.time("A number", client.sample_size, len(lines))

    return measure


def two_contexts(sentences, _request):
    return "\n".join(f"{number}. {' '.join(sentences.take(2))}" for number in (1, 2))


def wsi():
    words = lines_of("wsi/en_semeval2013.dev.jsonl")
    frequent = Supply(word for word in words if len(word["instances"]) >= 50)

    def measure(run):
        [word], number = frequent.take(1), run.size(5, 50)
        uses = [{key: use[key] for key in use if key != "sense"} for use in Supply(word["instances"]).take(number)]
        client, described = run.client.wsi, counted(number, "English instance")
        inventory = run.time(described, client.induce, word["word"], "en", uses).inventory
        run.time(described, client.assign, inventory, uses)
        text = speeches(run.size(1_000, 1_000_000))
        run.time(counted(len(text), "character"), client.uses, "state.n", [("speeches.txt", text.encode())])
        labelled = Supply(use for each in words for use in each["instances"]).take(run.size(5, 1_000))
        gold = {str(index): use["sense"] for index, use in enumerate(labelled)}
        system = {str(index): len(use["text"]) % 10 for index, use in enumerate(labelled)}
        run.time(counted(len(gold), "label"), client.evaluate, gold, system)

    return measure


def terminology():
    pairs, contexts = Supply(translations()[1]), lines_of("terminology/bistro_contexts_dev.jsonl")
    drafts = Supply(each["text"] for each in contexts)
    sources = Supply(text for each in contexts for text in islice(each["translations"].values(), 1))

    def measure(run):
        client, number = run.client.terminology, run.size(4, 100)
        source, text = joined(pairs.take(number), " ")
        run.time(f"{number} sentences and their source", client.check, [{"text": text, "source": source}])
        italian, german = map(word_document, zip(*pairs.take(number), strict=True), ("it", "de"))
        described = f"Two Word files of {number} sentences"
        run.time(described, client.documents, ("de.docx", german), source=("it.docx", italian))
        segments = [{"text": text, "source": source} for source, text in pairs.take(run.size(1, 50))]
        run.time(f"{counted(len(segments), 'segment')} with a source", client.metric, segments)
        number = run.size(1, 200)
        run.time(counted(number, "sentence"), client.lookup, sources.take(number))
        measure_editors(run, "", "The starter termbase", drafts)
        measure_termbases(run, drafts)

    return measure


def measure_editors(run, base, termbase, drafts):
    def time(described, endpoint, method=None, **fields):
        method = method or endpoint.method
        form = {"params" if method == "GET" else "data": fields}
        run.time(described, run.client.send, method, base + endpoint.path, **form)

    time(NOTHING, languagetool.LANGUAGES)
    time(NOTHING, languagetool.INFO)
    time(termbase, languagetool.ADD_WORD, word="Bozen")
    time(termbase, languagetool.WORDS)
    time(termbase, languagetool.DELETE_WORD, word="Bozen")
    length = run.size(300, 20_000)
    for method in ("POST", "GET"):
        time(NOTHING, languagetool.CONFIG_INFO, method)
        time(NOTHING, languagetool.MAX_TEXT_LENGTH, method)
        time(counted(length, "character"), languagetool.CHECK, method, text=drafts.text(length), language="de")


def measure_termbases(run, drafts):
    termbases, name, number = run.client.termbases, f"generated-{run.number}", run.size(100, BISTRO_CONCEPTS)
    described = counted(number, "concept")
    time = partial(run.time, described)
    # Or it would be built while the next endpoint is timed.
    wait_for_index = partial(run.client.terminology.check, [{"text": "Der Vertrag gilt."}], name)
    run.time(f"{described} in MultiTerm", termbases.upload, name, generate_multiterm(number, run.number))
    wait_for_index()
    measure_editors(run, f"/termbases/{name}", described, drafts)
    time(termbases.list)
    time(termbases.get, name)
    time(termbases.concepts, name, "pflicht")
    run.time(f"{described} as TBX", termbases.export, name)
    terms = [{"text": "sportello unico", "language": "it"}, {"text": "Einheitsschalter", "language": "de"}]
    added = time(termbases.add_concept, name, {"terms": terms}).concept
    _, etag = time(termbases.get_concept, name, added.id)
    edited = {"id": added.id, "terms": terms, "domains": ["Verwaltungsrecht"]}
    time(termbases.put_concept, name, edited, if_match=etag)
    time(termbases.accept, name, added.id, "Einheitlicher Schalter")
    time(termbases.undo, name, time(termbases.delete_concept, name, added.id).version)
    wait_for_index()
    time(termbases.put_ignored, name, ["Bozen"], if_match=None)
    time(termbases.change_ignored, name, add="Meran")
    time(termbases.ignored, name)
    time(termbases.versions, name)
    time(termbases.restore, name, 1)
    wait_for_index()
    time(termbases.delete, name, purge=True)


def gateway():
    lines = spanish_sentences()

    def measure(run):
        number = run.size(10, 5_000)
        document = word_document(lines[:number], "es")
        run.time(f"A Word file of {number:,} sentences", run.client.text, ("es.docx", document))
        rows = [[line, len(line)] for line in lines[:number]]
        run.time(f"{number:,} rows as xlsx", run.client.table, ["sentence", "length"], rows, "xlsx")

    return measure


SERVICES = {each.__name__: each for each in (boundary, concreteness, wsi, corpus, terminology, gateway)}


def timings_of(service):
    """By endpoint and size. The first run loads the models, and is not counted."""
    measure, timings, transport, numbers = SERVICES[service](), defaultdict(list), TimingTransport(), count()
    with (
        mock_chat(partial(two_contexts, Supply(spanish_sentences()[3000:]))) as chat,
        started("serve", "corpus" if service == "gateway" else service, cache_bytes=0, **chat.settings) as server,
        Client(server.url, max_wait=600, transport=transport) as client,
    ):
        measure(first := Run(client, transport, SMALL, next(numbers)))
        if missing := [f"{each.method} {each.path}" for each in TIMED[service] if each not in first.timings]:
            sys.exit(f"The benchmark has no input for {', '.join(missing)}.")
        for size, runs in RUNS.items():
            for _ in range(runs):
                measure(run := Run(client, transport, size, next(numbers)))
                for endpoint, timing in run.timings.items():
                    timings[endpoint, size].append(timing)
    return timings


def cells(timings):
    inputs, *times = zip(*timings, strict=True)
    medians = (1000 * statistics.median(seconds) for seconds in times)
    return [inputs[0], *(f"{each:,.{int(each < 10)}f}" for each in medians)]


def main(*services):
    if unknown := set(services) - set(TIMED):
        sys.exit(f"There is no service {', '.join(unknown)}. Choose from {', '.join(TIMED)}.")
    print("| Endpoint | Small input | HTTP, ms | Client, ms | Large input | HTTP, ms | Client, ms |")
    print("|---" * 7 + "|")
    for service in services or TIMED:
        timings = timings_of(service)
        for endpoint in TIMED[service]:
            small, large = (cells(timings[endpoint, size]) for size in RUNS)
            row = [f"`{endpoint.method} {endpoint.path}`", *small, *(large if large[0] != small[0] else [""] * 3)]
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
