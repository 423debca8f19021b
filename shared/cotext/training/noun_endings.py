"""Fitting the rules of `language.german.endings`. Run: python -m cotext.training.noun_endings nouns.csv"""

import csv
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from zlib import crc32

from cotext.language.german.endings import RULES_FILE, UMLAUT, WORD_START, Rules, by_longest_ending, changed
from cotext.language.spelling import with_umlaut

Examples = dict[str, list[str]]
"""The values that each noun has, in lower case. A homonym has several."""
Vote = Callable[[Counter[str]], str]

LINKS = ("", "s", "es", "n", "en", "ns", "er", "e", UMLAUT + "er")
LEAST_SHARE = 0.15
SHORTEST_PART = 4


def read_examples(path: Path) -> dict[str, Examples]:
    features: dict[str, Examples] = defaultdict(lambda: defaultdict(list))
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["pos"] == "Substantiv" and row["lemma"].isalpha() and row["lemma"].istitle():
                for feature, value in _features(row):
                    features[feature][row["lemma"].lower()].append(value)
    return {**features, "linking": _linking_forms(set(features["gender"]))}


def _features(row: dict[str, str]) -> Iterator[tuple[str, str]]:
    def first(column: str) -> str:
        return row[column] or row[f"{column} 1"]

    lemma, gender = row["lemma"], first("genus")
    genitive, plural = first("genitiv singular"), first("nominativ plural")
    if first("nominativ singular") == lemma and gender:
        yield "gender", gender
        if genitive.startswith(lemma) and gender != "f":
            ending = genitive.removeprefix(lemma)
            yield "genitive", "s" if ending == "es" else ending
        if plural:
            yield "plural", _change(lemma, plural)
    elif plural == lemma and not gender:
        yield "gender", "p"


def _change(lemma: str, form: str) -> str:
    has_umlaut = with_umlaut(lemma) != lemma and form.startswith(with_umlaut(lemma))
    kept = next(length for length in range(len(lemma), -1, -1) if has_umlaut or form.startswith(lemma[:length]))
    return UMLAUT * has_umlaut + "-" * (len(lemma) - kept) + form[kept:]


def _linking_forms(nouns: set[str]) -> Examples:
    """From the nouns that are two others in exactly one way."""
    modifiers = defaultdict(list)
    for noun in nouns:
        for link in (*LINKS, *(("-", "-s") if noun.endswith("e") else ())):
            modifiers[changed(noun, link)].append((noun, link))
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for noun in sorted(nouns):
        cuts = range(SHORTEST_PART, len(noun) - SHORTEST_PART + 1)
        splits = [split for cut in cuts if noun[cut:] in nouns for split in modifiers.get(noun[:cut], ())]
        if len(splits) == 1:
            seen[splits[0][0]][splits[0][1]] += 1
    return {noun: [commonest(links)] for noun, links in seen.items()}


def commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__)


def all_common(counts: Counter[str]) -> str:
    """A wrong gender spoils a sentence, so an ending such as -teil keeps both of its own."""
    return "".join(sorted(value for value, count in counts.items() if count >= LEAST_SHARE * counts.total()))


def fit(examples: Examples, vote: Vote) -> Rules:
    """An ending gets a rule where its nouns vote otherwise than a shorter ending's. A homonym follows its compounds."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for noun, values in examples.items():
        marked = WORD_START + noun if len(set(values)) == 1 else noun
        for start in range(len(marked) + 1):
            counts[marked[start:]].update(set(values))
    rules = {"": vote(counts.pop(""))}
    for ending in sorted(counts, key=len):
        if (value := vote(counts[ending])) != by_longest_ending(rules, "?" + ending[1:]):
            rules[ending] = value
    return rules


def report(feature: str, examples: Examples, vote: Vote) -> str:
    """Scores on a tenth of the nouns, of rules fitted on the others."""
    unseen = {noun: values for noun, values in examples.items() if crc32(noun.encode()) % 10 == 0}
    rules = fit({noun: values for noun, values in examples.items() if noun not in unseen}, vote)
    guesses = [(by_longest_ending(rules, noun), values) for noun, values in unseen.items()]
    sure = [guess in values for guess, values in guesses if vote is commonest or len(guess) == 1]
    baseline = Counter(value for values in unseen.values() for value in set(values)).most_common(1)[0][1]
    return (
        f"{feature}: {len(examples):,} nouns. Of {len(unseen):,} unseen, {len(sure) / len(unseen):.1%} get one value, "
        f"and {sum(sure) / len(sure):.1%} of those the right one. The commonest value: {baseline / len(unseen):.1%}"
    )


def main(path: Path) -> None:
    features = {}
    for feature, examples in sorted(read_examples(path).items()):
        vote = all_common if feature == "gender" else commonest
        sys.stdout.write(report(feature, examples, vote) + "\n")
        endings = defaultdict(list)
        for ending, value in sorted(fit(examples, vote).items()):
            endings[value].append(ending)
        features[feature] = {value: " ".join(each) for value, each in sorted(endings.items())}
    RULES_FILE.write_text(json.dumps(features, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
