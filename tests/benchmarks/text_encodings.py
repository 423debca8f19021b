"""How often a file's encoding is guessed wrongly, by its language, its encoding and its length."""

import random

from cotext.api.errors import InvalidInputError
from cotext.cli.output import print_table
from cotext.files.inputs import InputFile
from tests.benchmarks.texts import DATA, lines_of

SAMPLES = 300
LENGTHS = 1, 3, 10, 50
WESTERN = "cp1252", "mac-roman", "cp850"


def texts():
    """The lines of each kind of text, and the encodings besides UTF-8 that it may be saved in."""
    contexts = lines_of("terminology/bistro_contexts_dev.jsonl")
    speeches = [sentence for speech in lines_of("boundary/sotu_dev.jsonl") for sentence in speech["sentences"]]
    words = lines_of("wsi/zh_semeval2007.dev.jsonl")
    return {
        "German-Italian glossary": ([f"{each['it_term']};{each['de_term']}" for each in contexts], WESTERN),
        "German": ([each["text"] for each in contexts], WESTERN),
        "Italian": ([each["source"] for each in lines_of("terminology/legistyr_dev.jsonl")], WESTERN),
        "Spanish": ((DATA / "corpus/tatoeba/spa_8_9_words.txt").read_text("utf-8").splitlines(), WESTERN),
        "English, with curly apostrophes": ([line.replace("'", "’") for line in speeches], WESTERN[:2]),
        "Chinese": ([use["text"] for word in words for use in word["instances"]], ["gb18030"]),
    }


def is_misread(content, text):
    try:
        return InputFile("sample", content).text != text
    except InvalidInputError:
        return True


def misread_share(lines, encoding, length):
    """Each sample has a character outside ASCII. Those that the encoding lacks become question marks."""
    chance, outcomes = random.Random(length), []
    while len(outcomes) < SAMPLES:
        content = "\r\n".join(chance.sample(lines, length)).encode(encoding, "replace")
        if not content.isascii():
            outcomes.append(is_misread(content, content.decode(encoding)))
    return f"{sum(outcomes) / SAMPLES:.1%}"


def main():
    rows = (
        [kind, encoding, *(misread_share(lines, encoding, length) for length in LENGTHS)]
        for kind, (lines, encodings) in texts().items()
        for encoding in ("utf-8", *encodings)
    )
    print_table("Files that are misread or refused, by their lines", ["Text", "Saved as", *map(str, LENGTHS)], rows)


if __name__ == "__main__":
    main()
