import asyncio
import csv
import gzip
import json
import random
import re
import textwrap
from pathlib import Path

import httpx
import msgspec
import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.client import Client
from cotext.inference.store import ModelStore
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.service import WsiSettings
from tests.servers import cotext, free_port, started
from tests.wsi.uses import BANK, BURDEN, KEY, MOUSE, TRADITIONAL_BURDEN, gold_groups, grouped, instances_of

STORED_INVENTORIES = sorted((Path(__file__).parents[1] / "wsi").glob("inventory_v*.json"))
NEW_USES = [
    {"id": "bundle", "text": "他解开包袱，取出一双布鞋。"},
    {"id": "burden", "text": "他们终于卸下了精神包袱。"},
]


@pytest.fixture(scope="module")
def server():
    with started("serve", "wsi") as running:
        yield running


@pytest.fixture(scope="module")
def post(server):
    def send(endpoint, status=200, **body):
        response = server.http.post(f"/v1/wsi/{endpoint}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return send


@pytest.fixture(scope="module")
def induce(post):
    return lambda instances, status=200, **fields: post(
        "induce", status, **{"word": "包袱", "language": "zh", "instances": instances, **fields}
    )


@pytest.fixture(scope="module")
def burden(induce):
    return induce(instances_of(BURDEN))


async def test_an_encoder_loads_on_first_use_though_its_first_request_gives_up(server):
    body = {"word": "ключ", "language": "ru", "senses": 2, "instances": instances_of(KEY)}
    async with httpx.AsyncClient(base_url=server.url, timeout=600) as http:
        hasty = await http.post("/v1/wsi/induce", json=body, headers={"x-timeout-ms": "100"})
        answers = await asyncio.gather(*(http.post("/v1/wsi/induce", json=body) for _ in range(2)))
    assert hasty.status_code == 504
    assert [grouped(answer.json()["instances"]) for answer in answers] == [gold_groups(KEY)] * 2


def test_german_senses_are_found_without_their_number_and_label_their_own_uses_again(induce, post):
    answer = induce(instances_of(MOUSE), word="Maus", language="de")
    assert grouped(answer["instances"]) == gold_groups(MOUSE)
    again = post("assign", inventory=answer["inventory"], instances=instances_of(MOUSE))
    assert again["instances"] == answer["instances"]


def test_chinese_senses_are_found_without_their_number(burden):
    assert grouped(burden["instances"]) == gold_groups(BURDEN)
    assert [sense["size"] for sense in burden["senses"]] == [5, 5]


def test_english_senses_have_keywords_and_examples_of_their_own(induce):
    answer = induce(instances_of(BANK), word="bank", language="en")
    assert grouped(answer["instances"]) == gold_groups(BANK)
    by_gold = {sense["examples"][0]["id"][:-1]: sense for sense in answer["senses"]}
    assert (by_gold["money"]["keywords"][0], by_gold["river"]["keywords"][0]) == ("loan", "river")
    for gold, sense in by_gold.items():
        assert not {"the", "of", "bank"} & set(sense["keywords"])
        for example in sense["examples"]:
            assert example["text"] in BANK[gold]
            assert example["text"][example["start"] : example["end"]] == "bank"


def test_chinese_keywords_are_whole_words(burden):
    assert {"花布", "思想", "债务"} <= {word for sense in burden["senses"] for word in sense["keywords"]}


def test_a_word_used_in_one_sense_gets_one(induce):
    answer = induce(instances_of({"money": BANK["money"]}), word="bank", language="en")
    assert [sense["size"] for sense in answer["senses"]] == [6]
    assert "loan" in answer["senses"][0]["keywords"]


def test_the_order_of_instances_changes_nothing(induce, burden):
    instances = instances_of(BURDEN)
    shuffled = induce(random.Random(1).sample(instances, len(instances)))
    assert shuffled | {"instances": sorted(shuffled["instances"], key=lambda each: each["id"])} == burden


def test_traditional_and_simplified_uses_share_their_senses(induce, burden):
    mixed = [each | {"text": TRADITIONAL_BURDEN.get(each["id"], each["text"])} for each in instances_of(BURDEN)]
    assert induce(mixed, language="zh-TW")["instances"] == burden["instances"]


def test_duplicates_add_to_a_senses_size_and_form_no_sense(induce, burden):
    copies = [{"id": f"copy{number}", "text": BURDEN["bundle"][0]} for number in range(30)]
    answer = induce(instances_of(BURDEN) + copies)
    assert answer["inventory"] == burden["inventory"]
    assert sorted(sense["size"] for sense in answer["senses"]) == [5, 35]


def test_a_single_instance_has_one_sense(induce, post):
    answer = induce([{"id": 7, "text": "放下“包袱”"}])
    assert answer["instances"] == [{"status": "ok", "id": 7, "sense": "c0", "weights": {"c0": 1}, "start": 3, "end": 5}]
    assert len(grouped(post("assign", inventory=answer["inventory"], instances=NEW_USES)["instances"])) == 1


@pytest.mark.parametrize(
    ("texts", "fields", "code"),
    [
        ([], {}, "too_few_instances"),
        (["包袱", "包袱", "放下包袱"], {"senses": 3}, "too_few_instances"),
        (["没有"], {"on_error": "item"}, "too_few_instances"),
        (["包袱", "没有"], {}, "target_not_found"),
        (["<head>\u200b</head>"], {}, "invalid_input"),
        (["包袱"], {"senses": 0}, "invalid_input"),
        (["包袱"], {"language": "Chinese"}, "unknown_language"),
    ],
)
def test_a_request_that_has_no_answer_is_refused(induce, texts, fields, code):
    assert induce(instances_of({"use": texts}), 400, **fields)["code"] == code


def test_a_repeated_id_is_refused(induce):
    assert induce([{"id": 1, "text": "包袱"}, {"id": "1", "text": "放下包袱"}], 400)["code"] == "duplicate_id"


def test_an_instance_without_the_word_can_fail_alone(induce, burden):
    failure, *others = induce([{"id": "x", "text": "没有"}, *instances_of(BURDEN)], on_error="item")["instances"]
    assert (failure["error"]["code"], others) == ("target_not_found", burden["instances"])


def test_assign_repeats_what_induce_answered(post, burden):
    assert (
        post("assign", inventory=burden["inventory"], instances=instances_of(BURDEN))["instances"]
        == (burden["instances"])
    )


def test_the_place_of_the_target_in_a_long_text_does_not_matter(post, burden):
    filler, use = "今天天气很好。", NEW_USES[0]["text"]
    texts = {"early": [filler * 5 + use + filler * 9000], "late": [filler * 9000 + use + filler * 5]}
    early, late = post("assign", inventory=burden["inventory"], instances=instances_of(texts))["instances"]
    assert (early["weights"], late["start"]) == (late["weights"], 7 * 9000 + 3)


@pytest.mark.parametrize("file", STORED_INVENTORIES, ids=lambda file: file.stem)
def test_a_stored_inventory_labels_new_uses_as_it_did(post, file):
    stored = json.loads(file.read_text(encoding="utf-8"))
    answers = post("assign", inventory=stored["inventory"], instances=stored["instances"])["instances"]
    assert [each["sense"] for each in answers] == [each["id"].rstrip("0123456789") for each in answers]
    assert [each["weights"] for each in answers] == [pytest.approx(each, abs=0.05) for each in stored["weights"]]


def test_a_damaged_inventory_is_refused(post, burden):
    damaged = burden["inventory"] | {"senses": burden["inventory"]["senses"][:1]}
    assert post("assign", 400, inventory=damaged, instances=NEW_USES)["code"] == "damaged_inventory"


def test_evaluate_combines_tied_senses(post):
    scores = post("evaluate", gold={"1": "a", "2": "a", "3": "b"}, system={"1": "x", "2": {"x": 1, "y": 1}, "3": "y"})
    # a is split in halves, F = 2/3, and b is matched. One cluster has F = 4/5 for a and 1/2 for b.
    assert (scores["fscore"], scores["one_cluster_fscore"]) == pytest.approx((7 / 9, 0.7))
    assert post("evaluate", 400, gold={"1": "a"}, system={"2": "x"})["code"] == "mismatched_ids"


def test_the_commands_go_from_the_tasks_file_to_its_score(server, tmp_path):
    corpus, gold, answers = (tmp_path / name for name in ("corpus.txt", "gold.xml", "answers.txt"))
    lines = (f"{each['id']} {each['text'].replace('包袱', '“包袱”')}\r\n" for each in instances_of(BURDEN))
    corpus.write_bytes(f"包袱 2\r\n{''.join(lines)}".encode("gb18030"))
    senses = (f'<sense s="{each["id"][:-1]}"><instance id="{each["id"]}"/></sense>' for each in instances_of(BURDEN))
    gold.write_text(f'<lexelt item="包袱">{"".join(senses)}</lexelt>', encoding="utf-8")

    assert "债务" in cotext("wsi", corpus, "--output", answers, url=server.url).stdout
    report = json.loads(cotext("eval", "wsi", "--gold", gold, "--answers", answers, "--json").stdout)
    assert report["mean"] == pytest.approx({"fscore": 1, "one_cluster_fscore": 2 / 3, "ari": 1, "v_measure": 1})


def test_the_command_assigns_with_stored_inventories(server, tmp_path, burden):
    stored = tmp_path / "senses.jsonl"
    corpus = json.dumps({"word": "包袱", "instances": instances_of(BURDEN)})
    stored.write_text(cotext("wsi", "-", "--json", stdin=corpus, url=server.url).stdout, encoding="utf-8")
    result = cotext("wsi", "-", "--inventory", stored, stdin=f"包袱\n1 {NEW_USES[0]['text']}", url=server.url)
    assert result.stdout.startswith(f"包袱 1 {burden['instances'][0]['sense']}/")


def test_the_command_names_faulty_words_and_instances_and_answers_the_others(server):
    result = cotext("wsi", stdin="蓝 5\n1 天很蓝\n包袱 1\n0042 没有\n0043 放下包袱", url=server.url)
    assert (result.returncode, result.stdout) == (2, "包袱 0043 c0/1\n")
    assert "蓝: senses: 5 senses need as many different contexts" in result.stderr
    assert '包袱: instance 0042: the word "包袱" is not in the text' in result.stderr


def test_the_language_option_leaves_chinese_words_chinese(server):
    done = cotext("wsi", "--language", "en", "--json", stdin="包袱\n1 放下包袱\nbank\n1 The bank", url=server.url)
    assert [json.loads(line)["inventory"]["language"] for line in done.stdout.splitlines()] == ["zh", "en"]


def test_a_run_that_fails_leaves_earlier_answers_alone(tmp_path):
    (answers := tmp_path / "answers.txt").write_text("precious")
    result = cotext("wsi", "-o", answers, stdin="包袱\n1 放下包袱", url=f"http://127.0.0.1:{free_port()}")
    assert (result.returncode, answers.read_text()) == (2, "precious")


def test_the_language_is_detected_and_a_wrong_one_is_named(induce, post, burden):
    assert post("induce", word="包袱", instances=instances_of(BURDEN)) == burden
    assert "the text is in Chinese" in induce(instances_of(BURDEN), 400, language="en")["detail"]
    refusal = post("assign", 400, inventory=burden["inventory"], instances=instances_of(BANK))
    assert refusal["code"] == "wrong_language"
    assert "they are in English, but the inventory is for Chinese" in refusal["detail"]


def test_senses_have_names_of_their_own_and_shares(induce, burden):
    first, second = (set(sense["name"].split("、")) for sense in burden["senses"])
    assert (len(first), len(second), first & second) == (3, 3, set())
    assert [sense["share"]["value"] for sense in burden["senses"]] == [0.5, 0.5]
    assert induce([{"id": 1, "text": "的包袱"}])["senses"][0]["name"] == "的包袱"


def test_the_client_counts_groups_over_all_parts_of_a_long_list(server, post, burden):
    texts = [use["text"] for use in NEW_USES]
    uses = [{"id": n, "text": texts[n >= 400], "group": "late" if n >= 300 else "early"} for n in range(600)]
    with Client(server.url) as client:
        answer = client.wsi.assign(burden["inventory"], iter(uses))
    assert [sorted(sense.size for sense in group.senses) for group in answer.groups] == [[0, 300], [100, 200]]
    assert json.loads(msgspec.json.encode(answer)) == post("assign", inventory=burden["inventory"], instances=uses)


def test_too_many_groups_are_refused(induce):
    assert induce([{"id": n, "text": "包袱", "group": str(n)} for n in range(201)], 400)["code"] == "too_many_groups"


@pytest.fixture
def corpora(tmp_path):
    for name, texts in BANK.items():
        (tmp_path / name).write_text(textwrap.fill(" ".join(["You can bank on it.", *texts]), 60))
    return [tmp_path / name for name in BANK]


def test_the_command_compares_corpora_and_labels_another_with_their_senses(server, tmp_path, corpora):
    def run(*arguments, **options):
        done = cotext("wsi", "--corpus", *arguments, url=server.url, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    shown = run(*corpora, "--word", "bank", "--pos", "noun", "--compare", "--lines", 3)
    assert "bank.n, English: 12 uses" in shown
    assert shown.count("100% (61–100) ▲") == shown.count("(3 of 6 uses)") == 2
    assert len({line.rindex(" bank") for line in shown.splitlines() if re.match(r" +(money|river):\d", line)}) == 1

    (saved := tmp_path / "senses.jsonl").write_text(run(*corpora, "--word", "bank.n", "--json"))
    (bare := tmp_path / "inventory.json").write_text(json.dumps(json.loads(saved.read_text())["inventory"], indent=1))
    text = "It rained.\n\n=Reeds grow on the banks of the river."
    named, unnamed = (
        next(csv.DictReader(run("--inventory", each, "--csv", stdin=text)[1:].splitlines())) for each in (saved, bare)
    )
    assert (named["line"], named["before"], named["target"]) == ("3", "'=Reeds grow on the ", "banks")
    assert "river" in named["name"]
    assert unnamed == named | {"name": ""}


def test_the_command_compares_the_groups_of_a_table(server):
    table = "word,group,text\n" + "\n".join(f'bank,{name},"{text}"' for name, texts in BANK.items() for text in texts)
    groups = json.loads(cotext("wsi", "--compare", "--json", stdin=table, url=server.url).stdout)["groups"]
    assert {each["name"]: sorted(sense["size"] for sense in each["senses"]) for each in groups} == {
        "money": [0, 6],
        "river": [0, 6],
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--corpus", "--corpus needs --word"),
        ("--sample 5", "--sample goes with --corpus"),
        ("--corpus --word crane", "0 uses"),
        ("--corpus --word bank -l it", "standard input is in English"),
        ("--word bank -l it", "the text is in English"),
    ],
)
def test_the_command_says_why_it_has_no_answer(server, options, message):
    done = cotext("wsi", *options.split(), stdin="\n".join(BANK["money"]), url=server.url)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_uploaded_corpora_give_instances_for_induce(server, corpora):
    files = [corpora[0], ("river.gz", gzip.compress(corpora[1].read_bytes()))]
    with Client(server.url) as client:
        uses = client.wsi.uses("bank", files, pos="noun", compare=True, sample=5)
        answer = client.wsi.induce(uses.word, uses.language, uses.instances)
        with pytest.raises(TooLargeError, match="cotext wsi --corpus reads larger"):
            client.wsi.uses("bank", [("a.jsonl", b'{"text":"a"}\n' * 500_001)])
        with pytest.raises(InvalidInputError):
            client.wsi.uses("bank", [])
    assert (uses.found, [(group.name, group.size) for group in answer.groups]) == (12, [("money", 5), ("river.gz", 5)])


def test_the_samples_of_the_docs_page_run_and_show_something(server):
    paths = server.http.get("/openapi.json").json()["paths"]

    def sent(path):
        [sample] = paths[path]["post"]["requestBody"]["content"]["application/json"]["schema"]["examples"]
        return server.http.post(path, json=sample).json()

    induced, assigned = sent("/v1/wsi/induce"), sent("/v1/wsi/assign")
    assert len(induced["senses"]) == 2
    assert [each["sense"] for each in assigned["instances"]] == ["money", "money", "river"]
    form = paths["/v1/wsi/uses"]["post"]["requestBody"]["content"]["multipart/form-data"]["schema"]
    [text] = form["properties"]["text"]["examples"]
    assert server.http.post("/v1/wsi/uses?word=bank.n", files={"text": (None, text)}).json()["found"] == 2


def test_the_public_sample_is_induced_far_above_one_cluster(data):
    result = json.loads(cotext("eval", "wsi", "zh_clp2010_sample", "--json", data=data).stdout)
    assert result["given"]["mean"]["fscore"] > result["given"]["mean"]["one_cluster_fscore"] + 0.15


def test_the_public_sets_leave_out_one_of_another_kind(tmp_path):
    (tmp_path / "wsi").mkdir()
    for name, line in {"of_words": '{"instances": []}', "of_glosses": '{"gloss": "a bench"}'}.items():
        (tmp_path / "wsi" / f"{name}.jsonl").write_text(line)
    listed = cotext("eval", "wsi", "absent", data=tmp_path).stderr
    assert "of_words" in listed
    assert "of_glosses" not in listed


def test_pairs_of_uses_are_scored_by_their_vectors(data, tmp_path):
    lines = (data / "wsi" / "it_wicita_dev.jsonl").read_text(encoding="utf-8").split("\n")
    (pairs := tmp_path / "some_wicita.jsonl").write_text("\n".join(lines[:100]), encoding="utf-8")
    scores = json.loads(cotext("eval", "wsi", pairs, "--json").stdout)
    assert scores["pairs"] == 100
    assert scores["auc"]["value"] > 0.7


def test_a_missing_encoder_is_named_at_the_start(tmp_path):
    settings = WsiSettings.load()
    result = cotext("run", "wsi", "--port", free_port(), models_dir=tmp_path)
    assert f"{settings.wsi_chinese_encoder} in {tmp_path} is missing" in result.stderr


def test_the_server_starts_without_the_encoders_of_other_languages(tmp_path):
    settings = WsiSettings.load()
    chinese = ModelStore(settings.models_dir).path(settings.spec_for(CHINESE))
    (tmp_path / chinese.name).symlink_to(chinese)
    with started("serve", "wsi", models_dir=tmp_path):
        assert [path.name for path in tmp_path.iterdir()] == [chinese.name]


def test_no_text_is_logged(server, burden):
    assert not any(word in server.log() for word in ("包袱", "\\u5305", "river", "ключ"))
