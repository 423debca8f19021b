"""LangChain, LlamaIndex and spaCy, against a server that needs a key."""

import pickle
import subprocess
import sys
from itertools import pairwise

import pytest
import spacy
from langchain_core.documents import Document
from llama_index.core import Document as LlamaDocument
from llama_index.core.ingestion import IngestionPipeline
from spacy.tokens import Doc

from cotext.api.errors import CotextError
from cotext.integrations.langchain import CotextTextSplitter
from cotext.integrations.llama_index import CotextNodeParser
from tests.boundary.texts import BREAD, PLANETS, TAXES
from tests.servers import metric, started

KEY = "a-key-that-no-component-may-store"
PROSE = " ".join([*TAXES, *PLANETS, *BREAD])
MARKDOWN = f"# Notes 🪐\n\n## Planets\n\n{' '.join(PLANETS)}\n\n## Bread\n\n{' '.join(BREAD)}\n"
REPEATS = "The rain fell all day. " * 20


@pytest.fixture(scope="module")
def server():
    with started("serve", "boundary", "concreteness", "terminology", api_keys=KEY) as running:
        yield running


@pytest.fixture(autouse=True)
def _environment(server, monkeypatch):
    monkeypatch.setenv("COTEXT_URL", server.url)
    monkeypatch.setenv("COTEXT_API_KEY", KEY)


def requests_so_far(server):
    return metric(server.url_of("boundary"), "cotext_requests_total", route="/v1/boundary/documents")


def pipeline(language, component, **config):
    nlp = spacy.blank(language)
    nlp.add_pipe(component, config=config)
    return nlp


def test_langchain_chunks_hold_the_whole_text_within_their_size():
    chunks = CotextTextSplitter(chunk_size=200).split_text(PROSE)
    assert " ".join(chunks) == PROSE
    assert max(map(len, chunks)) <= 200
    assert "".join(CotextTextSplitter(chunk_size=200, strip_whitespace=False).split_text(PROSE)) == PROSE


def test_langchain_documents_have_their_metadata_offset_and_headings():
    source = Document(MARKDOWN, metadata={"tags": ["notes"]})
    documents = CotextTextSplitter(chunk_size=200, add_start_index=True).split_documents([source])
    assert all(MARKDOWN.startswith(each.page_content, each.metadata["start_index"]) for each in documents)
    assert documents[-1].metadata["headings"] == "Notes 🪐 > Bread"
    documents[0].metadata["tags"].clear()
    assert documents[1].metadata["tags"] == source.metadata["tags"] == ["notes"]


def test_langchain_chunks_overlap_within_their_size():
    documents = CotextTextSplitter(120, 40, add_start_index=True).create_documents([REPEATS])
    spans = [(each.metadata["start_index"], len(each.page_content)) for each in documents]
    assert len(spans) > 1
    assert all(0 < start + length - following <= 40 for (start, length), (following, _) in pairwise(spans))
    assert max(length for _, length in spans) <= 120


async def test_langchain_sends_many_documents_in_one_request_blocking_or_not(server):
    sources = [Document(text, metadata={"number": n}) for n, text in enumerate([*TAXES, "", " \n", MARKDOWN])]
    splitter, before = pickle.loads(pickle.dumps(CotextTextSplitter(200))), requests_so_far(server)
    documents = splitter.transform_documents(sources)
    assert await splitter.atransform_documents(sources) == documents
    assert requests_so_far(server) - before == 2
    assert {each.metadata["number"] for each in documents} == {*range(len(TAXES)), len(sources) - 1}


def test_langchain_refuses_a_length_function_that_the_server_cannot_use():
    with pytest.raises(ValueError, match="max_tokens"):
        CotextTextSplitter(length_function=lambda text: len(text.split()))


def test_llama_index_nodes_have_their_source_neighbours_and_headings():
    source = LlamaDocument(text=MARKDOWN, metadata={"file": "notes.md"})
    nodes = CotextNodeParser(chunk_size=40).get_nodes_from_documents([source])
    assert " ".join(node.text for node in nodes).split() == MARKDOWN.split()
    assert all(len(node.text.split()) <= 40 and node.ref_doc_id == source.id_ for node in nodes)
    assert all(node.next_node.node_id == following.node_id for node, following in pairwise(nodes))
    assert nodes[-1].metadata == {"file": "notes.md", "headings": "Notes 🪐 > Bread"}
    assert CotextNodeParser(include_metadata=False)([source])[-1].metadata == {}


@pytest.mark.parametrize(("overlap", "is_shared"), [(0, False), (8, True)])
def test_llama_index_offsets_are_right_in_a_text_that_repeats(overlap, is_shared):
    nodes = CotextNodeParser(chunk_size=30, chunk_overlap=overlap)([LlamaDocument(text=REPEATS)])
    assert all(REPEATS[node.start_char_idx : node.end_char_idx] == node.text for node in nodes)
    assert {node.end_char_idx > following.start_char_idx for node, following in pairwise(nodes)} == {is_shared}
    assert nodes[-1].end_char_idx == len(REPEATS.rstrip())


async def test_llama_index_ingests_many_documents_in_one_request(server):
    ingestion, before = IngestionPipeline(transformations=[CotextNodeParser()]), requests_so_far(server)
    nodes = await ingestion.arun(documents=[LlamaDocument(text=text) for text in [*TAXES, ""]])
    assert [node.text for node in nodes] == list(TAXES)
    assert requests_so_far(server) - before == 1


def test_llama_index_restores_the_parser_from_json_and_from_a_pickle():
    parser = CotextNodeParser(chunk_size=40, granularity="paragraph")
    for restored in (CotextNodeParser.from_json(parser.to_json()), pickle.loads(pickle.dumps(parser))):
        assert restored.to_dict() == parser.to_dict()


def test_spacy_segments_hold_each_token_once_and_keep_their_headings():
    nlp = pipeline("en", "cotext_segments", max_chars=200)
    doc = Doc(nlp.vocab).from_bytes(nlp(MARKDOWN).to_bytes())
    assert [token.i for span in doc.spans["segments"] for token in span] == list(range(len(doc)))
    assert list(doc.spans["segments"][-1]._.headings) == ["Notes 🪐", "Bread"]


def test_spacy_sends_a_batch_in_one_request(server):
    before = requests_so_far(server)
    docs = pipeline("en", "cotext_segments").pipe(["", *TAXES[:3]], batch_size=2)
    assert [len(doc.spans["segments"]) for doc in docs] == [0, 1, 1, 1]
    assert requests_so_far(server) - before == 2


def test_spacy_rates_content_words_in_the_language_of_the_pipeline():
    doc = pipeline("it", "cotext_concreteness")("Il tavolo e la speranza.")
    the, table, *_, hope, _ = (token._.concreteness for token in doc)
    assert the is None
    assert hope < doc._.concreteness < table


def test_spacy_labels_terms_with_their_verdicts():
    nlp = pipeline("de", "cotext_terms")
    doc = Doc(nlp.vocab).from_bytes(nlp("Der Tarifvertrag gilt.").to_bytes())
    assert [(span.text, span.label_) for span in doc.spans["terms"]] == [("Tarifvertrag", "foreign")]
    assert doc._.term_findings[0]["replacements"][0] == "Kollektivvertrag"


def test_a_saved_spacy_pipeline_loads_without_an_import(tmp_path):
    pipeline("en", "cotext_segments", max_chars=200).to_disk(tmp_path)
    code = "import spacy, sys; print(len(spacy.load(sys.argv[1])(sys.argv[2]).spans['segments']))"
    done = subprocess.run([sys.executable, "-c", code, tmp_path, PROSE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= len(PROSE) / 200


def test_no_component_stores_the_key(monkeypatch):
    splitter, parser, nlp = CotextTextSplitter(), CotextNodeParser(), pipeline("en", "cotext_segments")
    calls = [lambda: splitter.split_text(PROSE), lambda: parser([LlamaDocument(text=PROSE)]), lambda: nlp(PROSE)]
    for call in calls:
        call()
    assert KEY.encode() not in pickle.dumps([splitter, parser, nlp.get_pipe("cotext_segments"), nlp.config.to_str()])
    monkeypatch.delenv("COTEXT_API_KEY")
    for call in calls:
        with pytest.raises(CotextError) as refusal:
            call()
        assert refusal.value.status == 401
