"""Sentence ends in LegISTyr's Italian sentences and bistro's German contexts, and the splitter's speed.

The texts are joined in fives. A hash parts them into a development half, on which the splitter was written, and a
held-out half.
"""

import hashlib
import re
import time
from itertools import accumulate

from cotext.language.sentences import split_sentences
from tests.benchmarks.texts import lines_of, speeches

SOURCES = {"it": ("terminology/legistyr_dev.jsonl", "source"), "de": ("terminology/bistro_contexts_dev.jsonl", "text")}
HALVES = ("development", "held-out")
TEXTS_A_PARAGRAPH = 5
CHARACTERS = 2_000_000
REPEATED = {"brackets": "[(«", "initials": "A. ", "list marks": "1) A ", "full stops": ".", "Chinese": "好。"}


def texts_of(language, half):
    name, field = SOURCES[language]
    texts = dict.fromkeys(" ".join(line[field].split()) for line in lines_of(name))
    return [text for text in texts if text and HALVES[hashlib.sha256(text.encode()).digest()[0] % 2] == half]


def our_ends(paragraph, language):
    return {sentence.end for sentence in split_sentences(paragraph, language)}


def every_mark(paragraph, language):
    return {mark.end() for mark in re.finditer(r"[.!?](?= )", paragraph)}


def unlabelled_ends(paragraph, whole_words):
    """One text may hold several sentences. These are the places where it plainly does, by a rule of no splitter's.

    A mark stands before a capitalised word, and after a word that is no abbreviation: it has seven letters or more,
    or the data also has it without a full stop.
    """
    marks = re.finditer(r"([^\W\d]{2,})[)»“\"]? ?[.!?](?= [A-ZÄÖÜÈ][a-zäöü])", paragraph)
    return {mark.end() for mark in marks if len(mark[1]) >= 7 or mark[1] in whole_words}


def f1_scores(find_ends, language, half):
    """Give F1 with every unlabelled end counted as an error, and with the plain ones among them left unscored."""
    texts = texts_of(language, half)
    whole_words = set(re.findall(r"(\w+)[ ,](?!\.)", " ".join(texts)))
    right = labelled = found = unscored = 0
    for first in range(0, len(texts), TEXTS_A_PARAGRAPH):
        some = texts[first : first + TEXTS_A_PARAGRAPH]
        paragraph = " ".join(some)
        gold = {end - 1 for end in accumulate(len(text) + 1 for text in some[:-1])}
        ends = find_ends(paragraph, language) - {len(paragraph)}
        right, labelled, found = right + len(ends & gold), labelled + len(gold), found + len(ends)
        unscored += len((ends - gold) & unlabelled_ends(paragraph, whole_words))
    return 2 * right / (labelled + found), 2 * right / (labelled + found - unscored)


def cpu_seconds(text):
    start = time.process_time()
    sum(1 for _ in split_sentences(text, None))
    return time.process_time() - start


def main():
    print("| Language | Half | Texts | Splitter | F1 | F1, plain inner ends unscored |\n|---|---|---|---|---|---|")
    for language in SOURCES:
        for half in HALVES:
            for name, find_ends in (("cotext", our_ends), ("every . ! ?", every_mark)):
                plain, adjusted = f1_scores(find_ends, language, half)
                count = len(texts_of(language, half))
                print(f"| {language} | {half} | {count} | {name} | {plain:.3f} | {adjusted:.3f} |")
    cpu_seconds("The first call reads the word lists.")
    print(f"\n| Text | CPU seconds for {CHARACTERS // 10:,} characters | For {CHARACTERS:,} |\n|---|---|---|")
    for name, unit in {"speeches": speeches(CHARACTERS), **REPEATED}.items():
        text = (unit * (CHARACTERS // len(unit) + 1))[:CHARACTERS]
        print(f"| {name} | {cpu_seconds(text[: CHARACTERS // 10]):.2f} | {cpu_seconds(text):.2f} |")


if __name__ == "__main__":
    main()
