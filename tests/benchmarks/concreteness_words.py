"""The quality of `words` and of the language check, on public data that the head was not fitted on.

python -m tests.benchmarks.concreteness_words [languages] [non_words] [scores]
"""

import asyncio
import os
import random
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from cotext.api.errors import InvalidInputError
from cotext.evaluation.correlations import spearman
from cotext.evaluation.estimates import bootstrap
from cotext.evaluation.tables import markdown_table
from cotext.files.inputs import InputFile
from cotext.language.lexicon import is_known, zipf
from cotext_concreteness.formats.items import read_items
from cotext_concreteness.formats.norms import read_norms
from cotext_concreteness.rating.rater import WordRater
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.training.norms import read_della_rosa, read_glasgow, read_lancaster
from cotext_concreteness.training.wordnet import WordNet
from cotext_concreteness.words.languages import ServedLanguages
from cotext_concreteness.words.lexicality import is_lexical
from tests.benchmarks.texts import DATA, lines_of

FOLDER = DATA / "concreteness"
NORMS = {"en": "Brysbaert2014.tsv", "it": "Repetto2023_sensorimotor_dataset.xlsx"}
SAMPLE = 4000
VOWELS, CONSONANTS = "aeiou", "bcdfghklmnprstvwz"
SERVED = ServedLanguages(["en", "it"], "")


def norms(language):
    return read_norms(InputFile.read(FOLDER / NORMS[language])).ratings


def sample(items, size=SAMPLE):
    items = sorted(set(items))
    return random.Random(0).sample(items, min(size, len(items)))


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except InvalidInputError:
        return "refused"


def sentences():
    def uses(name):
        return sample(use["text"] for word in lines_of(f"wsi/{name}.jsonl") for use in word["instances"])

    for language in NORMS:
        items = read_items(InputFile.read(FOLDER / f"CONcreTEXT_trial_{language.upper()}.tsv"))
        yield "CONcreTEXT", language, [item.query.text for item in items]
    wordnet = WordNet(Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet")))
    yield "WordNet's examples", "en", sample((each for of in wordnet.synsets.values() for each in of.examples), 20_000)
    yield "CoarseWSD-20", "en", uses("en_coarsewsd20.dev")
    wic = sample(pair[key] for pair in lines_of("wsi/it_wicita_dev.jsonl") for key in ("sentence1", "sentence2"))
    yield "WiC-ITA", "it", wic
    yield "XL-WSD", "it", uses("it_xlwsd")
    openings = (" ".join(text.split()[:4]) for text in wic + uses("it_xlwsd"))
    yield "The first four words of both", "it", sample(openings)
    yield "XL-WSD", "de", uses("de_xlwsd")
    yield "Tatoeba", "es", sample((DATA / "corpus/tatoeba/spa_other_lengths.txt").read_text().splitlines(), 2000)


def languages():
    rows = []
    for name, language, texts in sentences():
        refused = [sum(outcome(SERVED.check_text, text, each) == "refused" for text in texts) for each in NORMS]
        found = Counter(outcome(SERVED.of_text, text) for text in texts)
        rows.append([name, language, len(texts), *refused, found["en"], found["it"], found["refused"], found[None]])
    columns = ["Texts", "Language", "n", "Refused as en", "Refused as it", "Detected en", "Detected it"]
    print(markdown_table([*columns, "Not served", "Unclear"], rows), end="\n\n")


def pseudo_words(words, language, changes):
    """Change vowels for vowels and consonants for consonants, so that all runs of three letters occur in real words."""

    def runs(word):
        return {f" {word} "[at : at + 3] for at in range(len(word))}

    legal, chance = {run for word in words for run in runs(word)}, random.Random(0)
    for word in sample(word for word in words if re.fullmatch("[a-z]{4,10}", word)):
        for _ in range(20):
            letters = list(word)
            for at in chance.sample(range(len(word)), changes):
                letters[at] = chance.choice((VOWELS if word[at] in VOWELS else CONSONANTS).replace(word[at], ""))
            made = "".join(letters)
            if runs(made) <= legal and made not in words and not zipf(made, language):
                yield made
                break


def non_words():
    rows = []
    for language in NORMS:
        words = norms(language)
        sets = {"Words": list(words), "Words used once in a million or more": [w for w in words if zipf(w, language)]}
        sets |= {f"Pseudo-words, {n} changed": sample(pseudo_words(words, language, n)) for n in (1, 2)}
        for name, strings in sets.items():
            shares = [
                np.mean([is_lexical(string, language) for string in strings]),
                np.mean([all(is_known(part, language) for part in string.split()) for string in strings]),
            ]
            rows.append([language, name, len(strings), *(f"{share:.1%}" for share in shares)])
    print(markdown_table(["Language", "Strings", "n", "Known", "In the dictionary"], rows), end="\n\n")


async def rated(words, language):
    async with WordRater.open(ConcretenessSettings.load()) as rater:
        return [each.score for each in await rater.rate_words([rater.read_word(word, language) for word in words])]


def scores():
    glasgow, lancaster = {norm.word for norm in read_glasgow(FOLDER)}, set(read_lancaster(FOLDER))
    sets = [
        ("en", "Brysbaert, not in Glasgow or Lancaster", glasgow | lancaster),
        ("en", "Brysbaert, not in Glasgow", glasgow),
        ("it", "Repetto, not in Della Rosa", {norm.word for norm in read_della_rosa(FOLDER)}),
    ]
    rows = []
    for language, name, fitted in sets:
        ratings = norms(language)
        words = sample((word for word in ratings if word not in fitted), 2000)
        people = np.array([ratings[word] for word in words])
        systems = [asyncio.run(rated(words, language)), [-len(word) for word in words]]
        figures = [bootstrap(spearman(people, np.array(each)), words) for each in systems]
        rows.append([name, len(words), *figures])
    print(markdown_table(["Words", "n", "cotext", "Shorter is more concrete"], rows), end="\n\n")


if __name__ == "__main__":
    for part in (languages, non_words, scores):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
