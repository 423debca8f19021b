"""The files of the commands: tables, JSON, and each service's own formats."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cotext.files.faults import refuse
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext_boundary.formats.documents import read_documents
from cotext_boundary.formats.labelled import kind_of
from cotext_boundary.formats.sections import Level, read_labelled_texts, uncompressed
from cotext_boundary.formats.topics import read_topics
from cotext_boundary.formats.unlabelled import read_unlabelled
from cotext_boundary.review import topics as review_topics
from cotext_concreteness.formats.columns import ColumnChoice
from cotext_concreteness.formats.items import read_items
from cotext_concreteness.formats.norms import read_norms
from cotext_concreteness.formats.stimuli import read_stimuli
from cotext_corpus.formats.corpora import read_corpus
from cotext_corpus.formats.rating_sheets import read_ratings
from cotext_corpus.formats.resumable_output import ResumableCorpus
from cotext_corpus.formats.sentences import read_sentences
from cotext_corpus.formats.treebank import read_treebank
from cotext_wsi.formats import corpora, read_gold, read_lexelts
from cotext_wsi.formats.answers import read_answers
from cotext_wsi.formats.inventories import read_inventories
from cotext_wsi.formats.lexelts import joined
from cotext_wsi.search.search import Search
from cotext_wsi.senses.inventories import unpack
from cotext_wsi.uses.targets import Headword
from tests.fuzzing.targets import documents, termbases


def _file(content, random):
    name = "a.xz" if content.startswith(b"\xfd7zXZ") else random.choice(["a", "a", "a.csv", "a.tsv", "a.jsonl"])
    return InputFile(name, content)


def _on_fault(random):
    return random.choice([refuse, lambda fault: None])


def _reading(read):
    return lambda content, random: read(_file(content, random))


def lexelts(content, random):
    read = read_lexelts(_file(content, random), random.choice([None, None, "bank"]), on_fault=_on_fault(random))
    lexelt = random.choice(joined({"a": read}, refuse))
    instance = random.choice(lexelt.instances)
    use = Headword(lexelt.word, "en").use_in(instance)
    assert 0 <= use.span.start < use.span.end <= len(instance.text)
    return read


def word_uses(content, random):
    search = Search(random.choice(["bank.n", "the", "蓝"]), random.choice([None, "en"]), compare=True)
    search.add(corpora.read_corpus(_file(content, random), _on_fault(random)))
    uses = search.result()
    assert all(0 <= use.start < use.end <= len(use.text) for use in uses.instances)
    return uses


def inventories(content, random):
    return [unpack(each.inventory).centre.tolist() for each in read_inventories(_file(content, random))]


def rated_items(content, random):
    file = _file(content, random)
    if random.random() < 0.3:
        return read_items(file, rated=True, on_fault=_on_fault(random))
    return read_stimuli(file, ColumnChoice(alone=random.random() < 0.3), _on_fault(random))


def review_documents(content, random):
    return read_documents(_file(content, random), _on_fault(random))


def topics(content, random):
    return review_topics.merged(review_topics.checked(read_topics(_file(content, random))))


def labelled_records(content, random):
    file = _file(content, random)
    return read_structs(file, kind_of(file))


def training_texts(content, random):
    file = uncompressed(_file(content, random))
    if random.random() < 0.5:
        return list(read_labelled_texts(file, Level.SECTION))
    return [sentence.speech for document in read_unlabelled(file, 1000) for sentence in document]


def resumed_corpus(content, random):
    if b'"sentence"' not in content[:20]:
        return None
    with TemporaryDirectory() as folder:
        (path := Path(folder, "a.jsonl" if content.startswith(b"{") else "a.csv")).write_bytes(content)
        with ResumableCorpus(path) as corpus:
            return corpus.rows


_OF_TABLES = [lexelts, rated_items, review_documents, topics, labelled_records]
_OF_TABLES += map(_reading, [read_norms, read_corpus, read_ratings, read_sentences])
CHECKS = [*_OF_TABLES, word_uses, inventories, training_texts, resumed_corpus]
CHECKS += map(_reading, [read_gold, read_answers, read_treebank])


def workbook(content, random):
    """Each reading starts a process, so an input goes to one reader."""
    readers = [termbases.import_and_export, documents.submission, random.choice(_OF_TABLES)]
    return random.choice(readers)(content, random)
