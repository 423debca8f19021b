"""`cotext rank` on LegISTyr's systems, against their order by gold terms. Run: python -m tests.benchmarks.ranking"""

import json
import tempfile
from pathlib import Path

from scipy.stats import spearmanr

from cotext.api.termbases import TERMBASES_PATH
from tests.benchmarks.measuring import timed
from tests.benchmarks.texts import DATA
from tests.servers import cotext, started

FOLDER = DATA / "terminology"


def write(folder, items, systems):
    """Texts of one sentence a paragraph, and the labels that the gold order comes from."""
    texts = {system: [item["translations"][system] for item in items] for system in systems}
    for name, sentences in (texts | {"source": [item["source"] for item in items]}).items():
        (folder / f"{name}.txt").write_text("\n\n".join(sentences))
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, items)))


def run(*arguments, **settings):
    result = cotext(*arguments, "--json", **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def measure(server, items, systems, folder):
    write(folder, items, systems)
    gold = run("eval", "terminology", folder / "gold.jsonl")["systems"]
    files = [folder / f"{system}.txt" for system in systems]
    arguments = "rank", "--source", folder / "source.txt", *files, "--termbase", "legistyr"
    seconds, ranking = timed(lambda: run(*arguments, url=server.url))
    ranked = {Path(each["name"]).stem: each for each in ranking["translations"]}
    orders = {
        score: [ranked[system][score]["estimate"]["value"] for system in systems]
        for score in ("term_accuracy", "adequacy")
    }
    orders["length, as a baseline"] = [file.stat().st_size for file in files]
    expected = [gold[system]["value"] for system in systems]
    correlations = ", ".join(f"{by} {spearmanr(order, expected).statistic:.3f}" for by, order in orders.items())
    print(f"{len(items)} sentences, {len(systems)} systems, {seconds:.0f} s. Spearman by {correlations}")


def main():
    """Only the systems that translated every sentence."""
    items = [json.loads(line) for line in (FOLDER / "legistyr_dev.jsonl").read_text().splitlines()]
    systems = sorted(set.intersection(*(set(item["translations"]) for item in items)))
    with started("serve", "terminology") as server, tempfile.TemporaryDirectory() as folder:
        server.http.put(
            f"{TERMBASES_PATH}/legistyr", content=(FOLDER / "concepts_dev.tsv").read_bytes()
        ).raise_for_status()
        measure(server, items, systems, Path(folder))


if __name__ == "__main__":
    main()
