"""The six images with PostgreSQL, on a network that leads nowhere else. Run: make try-images"""

import json
from contextlib import ExitStack
from io import BytesIO
from secrets import token_hex

import docx
import pytest

from cotext import Client
from cotext.api.errors import UnavailableError
from cotext.services import GATEWAY, service_names
from tests.chat import mock_chat
from tests.deploy.product import PROCESSES
from tests.images.containers import HOST, container, make_bridge
from tests.postgres import running_cluster
from tests.servers import wait_for
from tests.terminology.documents.word_files import paragraph, word_file

KEY, SERVICE_KEY = token_hex(24), token_hex(24)
SPEECH = "Good evening. Congress passed a tax reform. It cuts taxes for families. Jupiter has dozens of moons."
SENTENCE = "El viajero compró un libro en la estación."
CONTEXT = "Faltaba una hora para el tren y no tenía nada que leer durante el trayecto."
GLOSSARY = "concept,language,term,systems\n1,it,sindaco,IT\n1,de,Bürgermeister,BZ\n1,de,Stadtpräsident,CH\n"
USES = {
    "zh": ("苹果", ["我吃了一个苹果。", "这个苹果很甜。", "苹果发布了新手机。", "苹果的股价上涨了。"]),
    "en": ("bank", ["We fished from the bank.", "The bank was muddy.", "The bank lent money.", "A bank raised fees."]),
    "de": ("Maus", ["Die Maus frisst Käse.", "Die Katze jagt die Maus.", "Klicke mit der Maus.", "Eine Maus mit USB."]),
}


@pytest.fixture(scope="module")
def pods(tmp_path_factory):
    make_bridge()
    folder = tmp_path_factory.mktemp("logs")
    with ExitStack() as stack:
        database = {"database_url": stack.enter_context(running_cluster(HOST)).new_database()}
        chat = stack.enter_context(mock_chat(lambda _: CONTEXT, HOST))
        pods = {name: stack.enter_context(container(name, 10 + at, folder)) for at, name in enumerate(PROCESSES)}
        upstreams = json.dumps({name: [pods[name].url] for name in service_names()})
        settings = {
            GATEWAY: {"admin_keys": KEY, "upstreams": upstreams},
            "boundary": database,
            "terminology": database,
            "corpus": chat.settings,
        }
        for name, pod in pods.items():
            pod.start(service_keys=SERVICE_KEY, **settings.get(name, {}))
        for pod in pods.values():
            pod.wait_until_ready()
        yield pods


@pytest.fixture(scope="module")
def client(pods):
    with Client(pods[GATEWAY].url, key=KEY, max_wait=0) as client:
        wait_for(lambda: len(ready(client)) == len(service_names()))
        yield client


def ready(client):
    return {service.name for service in client.services() if service.ready}


def boundary(client):
    pairs = [{"first": "The senate passed the bill.", "second": "It now goes to the president."}]
    assert client.boundary.next_sentence(pairs).results[0].probability > 0.9
    assert client.boundary.pairs(pairs).results[0].continues
    assert len(client.boundary.segments("Es regnet heute. Der Fluss steigt.", max_sentences=1).segments) == 2
    [passage] = client.boundary.passages(SPEECH).passages
    assert "tax" in SPEECH[passage.match.start : passage.match.end]
    client.review.add(name := token_hex(4), [{"text": SPEECH}])
    assert client.review.next(name, "Ada").passage.topic == passage.topic


def concreteness(client):
    for language, text, words in [
        ("en", "An apple and an idea.", "apple idea"),
        ("it", "Una mela e un'idea.", "mela idea"),
    ]:
        items = [{"text": text, "target": word} for word in words.split()]
        thing, idea = client.concreteness.targets(language, items).results
        assert thing.score > idea.score


def corpus(client):
    [generated] = client.corpus.generate([SENTENCE]).results
    assert (generated.valid, generated.context) == (True, CONTEXT)
    assert client.corpus.bias(["Ella canta.", "Él baila."]).female_share == 0.5


def terminology(client):
    client.termbases.upload(name := token_hex(4), GLOSSARY.encode())
    draft = "draft.docx", word_file(paragraph("Der Stadtpräsident eröffnet die Sitzung."))
    corrected = docx.Document(BytesIO(client.terminology.download(draft, "corrected", termbase=name)))
    assert corrected.element.xpath("string(//w:ins)") == "Bürgermeister"
    segment = {"text": "Der Tarifvertrag gilt drei Jahre.", "source": "Il contratto collettivo vale due anni."}
    [result] = client.terminology.check([segment]).results
    assert {finding.verdict for finding in result.findings} == {"foreign", "number"}
    assert client.terminology.metric([segment]).results[0].score < 1
    assert client.send("POST", "/v2/check", data={"language": "de", "text": segment["text"]}).json()["matches"]


def wsi(client):
    for language, (word, texts) in USES.items():
        instances = [{"id": at, "text": text} for at, text in enumerate(texts)]
        induced = client.wsi.induce(word, language, instances, senses=2)
        senses = [instance.sense for instance in induced.instances]
        assert len(set(senses)) == 2
        assert [instance.sense for instance in client.wsi.assign(induced.inventory, instances).instances] == senses


JOBS = {job.__name__: job for job in (boundary, concreteness, corpus, terminology, wsi)}


@pytest.mark.parametrize("name", PROCESSES)
def test_a_process_is_not_root_and_cannot_write_to_its_image(pods, name):
    assert set(pods[name].server().uids()) == {10001}
    assert "Read-only file system" in pods[name].run("touch", "/data/file").stderr


@pytest.mark.parametrize("name", PROCESSES)
def test_an_image_holds_no_torch_no_secret_and_no_graph_for_a_gpu(pods, name):
    packages = [f"opt/venv/lib/*/site-packages/{package}" for package in ("torch", "transformers")]
    unwanted = [*packages, "opt/models/*/fp16.*", "run/secrets/*"]
    assert [path for pattern in unwanted for path in pods[name].root.glob(pattern)] == []


@pytest.mark.parametrize("name", service_names())
def test_a_main_job_is_answered_through_the_gateway(client, name):
    JOBS[name](client)


def test_the_gateway_serves_the_console_and_all_schemas(client):
    assert "cotext" in client.send("GET", "/").text
    paths = client.send("GET", "/openapi.json").json()["paths"]
    assert {path.split("/")[2] for path in paths} >= set(service_names())


def test_a_killed_service_comes_back_with_its_data_and_the_others_go_on(pods, client):
    client.termbases.upload("kept", GLOSSARY.encode())
    pods["terminology"].kill()
    with pytest.raises(UnavailableError):
        client.termbases.get("kept")
    for name in JOBS.keys() - {"terminology"}:
        JOBS[name](client)

    pods["terminology"].start()
    wait_for(lambda: "terminology" in ready(client))
    assert [concept.id for concept in client.termbases.concepts("kept").concepts] == ["1"]
    terminology(client)


@pytest.mark.parametrize("name", PROCESSES)
def test_a_log_holds_no_warning_no_key_and_no_text(pods, name):
    lines = pods[name].log().splitlines()
    assert {json.loads(line)["level"] for line in lines} == {"info"}
    assert [line for line in lines for secret in (KEY, SERVICE_KEY, "Jupiter", "viajero") if secret in line] == []
