"""How often the language of a word's uses is detected, refused though it is right, and refused where it is wrong."""

from collections import Counter

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext.cli.output import print_table
from cotext_wsi.uses.detection import language_of_uses
from tests.benchmarks.texts import DATA, lines_of

SIZES = {"1 use": 1, "2 uses": 2, "All of a word": 10_000}


def words_of(name):
    records = lines_of(f"wsi/{name}")
    if "instances" in records[0]:
        return [(each["word"], each["language"], each["instances"]) for each in records]
    uses = ([{"text": each[f"sentence{n}"], "start": each[f"start{n}"]} for n in "12"] for each in records)
    return [(each["lemma"], "it", own) for each, own in zip(records, uses, strict=True)]


def outcome(word, instances, named):
    try:
        return language_of_uses(word, instances, named)
    except InvalidInputError as error:
        return error.code


def main():
    rows = []
    for path in sorted((DATA / "wsi").glob("*.jsonl")):
        for label, size in SIZES.items():
            counts = Counter()
            for word, language, uses in words_of(path.name):
                instances = [Instance(at, use["text"], use.get("start")) for at, use in enumerate(uses)]
                for part in (instances[at : at + size] for at in range(0, len(instances), size)):
                    detected, wrong = outcome(word, part, None), "de" if language == "en" else "en"
                    counts["requests"] += 1
                    counts["right"] += detected == language
                    counts["unclear"] += detected == "unknown_language"
                    counts["false"] += outcome(word, part, language) != language
                    counts["caught"] += outcome(word, part, wrong) == "wrong_language"
            rows.append([path.stem, label, *map(counts.get, ("requests", "right", "unclear", "false", "caught"))])
    columns = ["Set", "A request has", "Requests", "Detected", "Unclear", "Refused falsely", "Refused as en, or de"]
    print_table("The language of uses", columns, rows)


if __name__ == "__main__":
    main()
