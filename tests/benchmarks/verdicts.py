"""The check on model-labelled translations and drafts. Run: python -m tests.benchmarks.verdicts [FOLDER]"""

import asyncio
import csv
import re
from itertools import filterfalse
from pathlib import Path

import click

from cotext.api.terminology import Severity
from cotext.evaluation.estimates import proportion
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.starter import STARTER, read_starter
from cotext_terminology.termbase import GERMAN
from cotext_terminology.verdicts import VALID, verdict_of

HELD_OUT = Path(__file__).parents[1] / "terminology" / "labelled" / "held_out"
SETS = "right", "wrong", "drafts"


async def checked(checker, index, path):
    """Each row of the file, with the faults that the check reports."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    checks = [SegmentCheck(row["text"], row.get("source")) for row in rows]
    await checker.check(index, checks)
    faults = ([finding for finding in check.findings if finding.severity is not Severity.OK] for check in checks)
    return [row | {"faults": each} for row, each in zip(rows, faults, strict=True)]


def has(severity):
    return lambda row: any(finding.severity is severity for finding in row["faults"])


def is_flagged(row):
    return bool(row["faults"])


def baseline(concepts):
    """Flags a row that has a wrong term as an exact string, or other digits than its source."""
    terms = [term for concept in concepts for term in concept.terms_in(GERMAN)]
    wrong = {term.text for term in terms} - {term.text for term in terms if verdict_of(term) in VALID}
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, wrong))})(?!\w)")

    def flags(row):
        source, text = (sorted(re.findall(r"\d+", each)) for each in (row.get("source", row["text"]), row["text"]))
        return source != text or pattern.search(row["text"]) is not None

    return flags


def report(name, rows, test):
    share = proportion([test(row) for row in rows])
    print(f"{name}: {sum(map(test, rows))} of {len(rows)}, {share.value:.1%} ({share.low:.1%} to {share.high:.1%})")


def show(row):
    print(f"\n[{row.get('kind', 'right')}] {row.get('source', '')}\n  {row['text']}")
    for finding in row["faults"]:
        print(f"    {finding.severity} {finding.verdict}: {finding.message}")


async def measure(folder, with_mistakes):
    async with Checker.open(TerminologySettings.load()) as checker:
        index = await checker.index(read_starter().termbase(STARTER))
        right, wrong, drafts = [await checked(checker, index, folder / f"{name}.tsv") for name in SETS]
    by_baseline = baseline(index.concepts.values())
    groups = {
        "translations": (right, wrong),
        "drafts": ([row for row in drafts if not row["fault"]], [row for row in drafts if row["fault"]]),
    }
    for name, (good, bad) in groups.items():
        for row in [*filter(is_flagged, good), *filterfalse(has(Severity.ERROR), bad)] if with_mistakes else ():
            show(row)
        report(f"Right {name} with an error", good, has(Severity.ERROR))
        report(f"Right {name} with a warning", good, has(Severity.WARNING))
        report(f"Wrong {name} with a finding", bad, is_flagged)
        report(f"Wrong {name} with an error", bad, has(Severity.ERROR))
        report(f"Right {name} that the baseline flags", good, by_baseline)
        report(f"Wrong {name} that the baseline flags", bad, by_baseline)
        for kind in dict.fromkeys(row["kind"] for row in bad):
            report(f"  {kind}, with a finding", [row for row in bad if row["kind"] == kind], is_flagged)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=HELD_OUT)
@click.option("--mistakes", is_flag=True, help="Print the right ones that are flagged, and the wrong with no error.")
def main(folder, mistakes):
    asyncio.run(measure(folder, mistakes))


if __name__ == "__main__":
    main()
