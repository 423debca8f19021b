"""The alerts, the dashboard and KEDA's queries, against a real Prometheus that scrapes real processes."""

import json
import math
import re
from itertools import count
from pathlib import Path

import httpx
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.deploy.programs import ROOT, run, running
from tests.servers import free_port, started, wait_for

MONITORING = ROOT / "deploy" / "monitoring"
UNIT_TESTS = Path(__file__).with_name("alerts.test.yaml")
DASHBOARD = json.loads((MONITORING / "dashboard.json").read_text())
PANELS = {f"{p['title']} {t['refId']}": t["expr"] for p in DASHBOARD["panels"] for t in p.get("targets", [])}
(GROUP,) = yaml.safe_load((MONITORING / "alerts.yaml").read_text())["groups"]
ALERTS = {rule["alert"]: rule["expr"] for rule in GROUP["rules"]}
OPERATIONS = (ROOT / "docs" / "operations.md").read_text()


def test_the_configuration_is_valid():
    assert f"{len(ALERTS)} rules found" in run("promtool", "check", "config", MONITORING / "prometheus.yaml")


def test_every_alert_fires_when_it_should_and_only_then():
    assert "SUCCESS" in run("promtool", "test", "rules", UNIT_TESTS)
    checks = [check for case in yaml.safe_load(UNIT_TESTS.read_text())["tests"] for check in case["alert_rule_test"]]
    assert {check["alertname"] for check in checks if check.get("exp_alerts")} == set(ALERTS)


def test_every_alert_has_its_remedy_in_the_docs():
    assert set(re.findall(r"^\| `(Cotext\w+)`", OPERATIONS, re.MULTILINE)) == set(ALERTS)


@pytest.fixture(scope="module")
def system():
    """Terminology has a model and a database, and so every kind of metric."""
    with started("run", "terminology") as service:
        # The second replica is not there, and the gateway must say so.
        upstreams = f"{service.url},http://127.0.0.1:{free_port()}"
        with started("run", "gateway", upstreams__terminology=upstreams, api_keys="k" * 32, rate_limit=3) as gateway:
            gateway.http.headers["authorization"] = f"Bearer {'k' * 32}"
            yield {"gateway-replicas": gateway, "terminology": service}


def scraping(system):
    """The shipped configuration, with the addresses given as DNS would give them."""
    config = yaml.safe_load((MONITORING / "prometheus.yaml").read_text())
    (job,) = config["scrape_configs"]
    assert system.keys() <= set(job.pop("dns_sd_configs")[0]["names"])
    job["static_configs"] = [
        {"targets": [server.url.removeprefix("http://")], "labels": {"__meta_dns_name": name}}
        for name, server in system.items()
    ]
    return config | {"global": {"scrape_interval": "1s"}, "rule_files": [str(MONITORING / "alerts.yaml")]}


@pytest.fixture(scope="module")
def query(system, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{free_port()}"
    (folder / "config.yaml").write_text(yaml.safe_dump(scraping(system)))
    flags = {"config.file": folder / "config.yaml", "storage.tsdb.path": folder, "web.listen-address": address}
    gateway, numbers = system["gateway-replicas"].http, count()

    def ask(expression):
        expression = expression.replace("$__rate_interval", "5m").replace("$service", ".+")
        answer = httpx.post(f"http://{address}/api/v1/query", data={"query": expression}, timeout=60)
        assert answer.status_code in {200, 503}, answer.text
        results = answer.json()["data"]["result"] if answer.is_success else []
        return [(result["metric"], float(result["value"][1])) for result in results]

    def use_until_scraped_twice():
        segment = {"text": f"Der Bürgermeister tagt {next(numbers)} Mal.", "reference": "Der Rat tagt."}
        gateway.post("/v1/terminology/metric", json={"segments": [segment]})
        while gateway.get("/v1/services").status_code != 429:
            pass
        return all(ask(f"rate({name}[5m]) > 0") for name in ["cotext_batch_size_count", "cotext_rate_limited_total"])

    with running("prometheus", flags, folder):
        wait_for(use_until_scraped_twice)
        yield ask


@pytest.mark.parametrize("panel", PANELS)
def test_a_panel_shows_numbers(query, panel):
    assert any(math.isfinite(value) for _, value in query(PANELS[panel]))


def test_legends_name_labels_that_the_series_have(query):
    for target in (target for panel in DASHBOARD["panels"] for target in panel.get("targets", [])):
        for labels, _ in query(target["expr"]):
            assert set(re.findall(r"{{(\w+)}}", target.get("legendFormat", ""))) == set(labels)


def test_the_dashboard_shows_the_system_as_it_is(query):
    replicas = {labels["state"]: value for labels, value in query(PANELS["Replicas A"])}
    assert replicas == {"ready": 1, "unready": 1}
    assert query(PANELS["Failed (5xx) A"]) == [({}, 0)]
    assert 0 < query(PANELS["Turned away (429) A"])[0][1] < 1
    (series,) = re.fullmatch(r"label_values\((.*), service\)", DASHBOARD["templating"]["list"][1]["query"]).groups()
    assert {labels["service"] for labels, _ in query(series)} == {"gateway", "terminology"}


@pytest.mark.parametrize("alert", ALERTS)
def test_an_alert_reads_metrics_and_labels_that_exist(query, alert):
    expression = ALERTS[alert]
    query(expression)
    grouped = {label for labels in re.findall(r"by \((.*?)\)", expression) for label in labels.split(", ")}
    selectors = re.findall(r"\b(up|(?:cotext|process)_\w+)\b(?:{(.*?)})?", expression)
    assert selectors
    for name, matchers in selectors:
        labels = {label for labels, _ in query(name) for label in labels}
        assert labels >= {"__name__", *grouped, *re.findall(r"(\w+)=", matchers)}


def test_kedas_query_gives_one_number(query):
    scaled = yaml.safe_load_all((ROOT / "k8s/components/keda/scaled-objects.yaml").read_text())
    queries = {each["metadata"]["name"]: each["spec"]["triggers"][0]["metadata"]["query"] for each in scaled}
    ((_, waiting),) = query(queries["terminology"])
    assert waiting > 0
    assert all(text == queries["terminology"].replace("terminology", name) for name, text in queries.items())


def test_the_docs_name_every_metric_and_no_other(system):
    families = [
        f for server in system.values() for f in text_string_to_metric_families(server.http.get("/metrics").text)
    ]
    served = {family.name for family in families if family.name.startswith("cotext_")}
    section = OPERATIONS.partition("## Metrics")[2].partition("\n## ")[0]
    documented = {name.removesuffix("_total") for name in re.findall(r"`(cotext_\w+)`", section)}
    assert documented == {name for name in served if not name.endswith("_created")}
