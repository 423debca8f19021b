"""Fits the weights that tell a missed term from an everyday sense. Run: python -m tests.benchmarks.omissions

Each model-labelled pair lacks the German term for a common Italian word: rightly, because the word has another sense,
or wrongly. The figures are cross-validated, with all the pairs for one word in the same fold.
"""

import asyncio
import csv
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.examples import ExampleEncoder
from cotext_terminology.checking.omissions.judge import OmissionJudge
from cotext_terminology.checking.omissions.meaning import THRESHOLD, Evidence
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, System, Term

PAIRS = Path(__file__).parents[1] / "terminology" / "labelled" / "common_words.tsv"
BARE = "bare"


def concepts_for(row, starter):
    """The pair's two terms alone, and also the starter's concept, which has examples, if there is one."""
    yield Concept(BARE, (Term(row["italian"], ITALIAN), Term(row["german"], GERMAN, (System.ST,))))
    wanted = {row["italian"].lower(), row["german"].lower()}
    yield from (concept for concept in starter if wanted <= {term.text.lower() for term in concept.terms})


async def examined(checker, row, concept):
    """The encoder's evidence where it decides, or else whether the words alone gave a finding."""
    index = index_of([concept])
    check = SegmentCheck(row["text"], row["source"])
    await checker.check(index, [check])
    omissions = await OmissionJudge(checker.encoder, ExampleEncoder(checker.encoder)).examine(index, [check])
    evidence = next((omission.evidence for omission in omissions if omission.evidence), None)
    return row | {
        "evidence": evidence,
        "flagged": bool(omissions),
        "wrong": row["label"] != "other_sense",
        "concept": concept,
    }


def fit(rows):
    """Print the weights, and flag each row by a model that has not seen its word."""
    evidence, wrong, words = ([row[name] for row in rows] for name in ("evidence", "wrong", "italian"))
    model = make_pipeline(StandardScaler(), LogisticRegression())
    odds = cross_val_predict(
        model, np.array(evidence), wrong, groups=words, cv=GroupKFold(), method="decision_function"
    )
    scaler, regression = model.fit(evidence, wrong)
    weights = regression.coef_[0] / scaler.scale_
    print(f"WEIGHTS = {Evidence(*weights.round(1).tolist())}")
    print(f"BIAS = {regression.intercept_[0] - weights @ scaler.mean_:.1f}")
    print(f"AUC on the {len(rows)} pairs that the encoder decides: {roc_auc_score(wrong, odds):.3f}")
    for row, each in zip(rows, odds, strict=True):
        row["flagged"] = each >= THRESHOLD


async def measure():
    with PAIRS.open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    async with Checker.open(TerminologySettings.load()) as checker:
        starter = read_starter().concepts
        rows = [await examined(checker, row, concept) for row in pairs for concept in concepts_for(row, starter)]
    bare = [(row, row["flagged"]) for row in rows if row["concept"].id == BARE]
    fit([row for row in rows if row["evidence"]])
    print("With a termbase of the pair's two terms alone:")
    for label in dict.fromkeys(row["label"] for row in rows):
        flags = [(row["flagged"], by_words) for row, by_words in bare if row["label"] == label]
        flagged, baseline = np.sum(flags, axis=0)
        print(f"  {label}: {flagged} of {len(flags)} get a finding, and {baseline} without the encoder")


if __name__ == "__main__":
    asyncio.run(measure())
