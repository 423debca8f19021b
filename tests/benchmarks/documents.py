"""Two Word files in, the corrected German one out, at 10 and 100 pages. Run: python -m tests.benchmarks.documents"""

import os
import random
import subprocess
import sys
import tempfile
from itertools import cycle, pairwise
from pathlib import Path

from cotext.api.terminology import DOCUMENTS
from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.terminology import MOST_MEGABYTES, WORST_RATIO, joined, translations
from tests.servers import COTEXT, started
from tests.terminology.documents.word_files import BOLD, ITALIC, paragraph, run, word_file

PAGES = 100
CHARACTERS_A_PAGE = 2_500
SENTENCES_A_PARAGRAPH = 2
CHARACTERS_A_RUN = 30
FONT = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>'


def paragraphs(pairs):
    """The Italian and the German of each, until the German fills the pages."""
    characters = 0
    for start in cycle(range(0, len(pairs), SENTENCES_A_PARAGRAPH)):
        yield (sides := joined(pairs[start : start + SENTENCES_A_PARAGRAPH], " "))
        if (characters := characters + len(sides[1])) >= PAGES * CHARACTERS_A_PAGE:
            return


def in_runs(text, language, chance):
    """Editing leaves Word's runs cut anywhere, also inside words."""
    cuts = sorted(chance.sample(range(1, len(text)), len(text) // CHARACTERS_A_RUN))
    for start, end in pairwise([0, *cuts, len(text)]):
        emphasis = chance.choice([BOLD, ITALIC, *[""] * 18])
        yield run(text[start:end], f'{FONT}{emphasis}<w:sz w:val="22"/><w:lang w:val="{language}"/>')


def word_document(texts, language):
    chance = random.Random(0)
    return word_file(*(paragraph(*in_runs(text, f"{language}-IT", chance)) for text in texts))


def write_files(folder, pairs):
    folder.mkdir()
    for name, texts in zip(("it", "de"), zip(*pairs, strict=True), strict=True):
        (folder / f"{name}.docx").write_bytes(word_document(texts, name))
    return folder


def over_http(server, folder):
    """Give the corrections made, and the client's memory if it is a process of its own."""
    files = {
        field: (name, (folder / name).read_bytes()) for field, name in (("file", "de.docx"), ("source", "it.docx"))
    }
    headers = server.http.post(DOCUMENTS.path, params={"output": "corrected"}, files=files).raise_for_status().headers
    return f"{headers['x-edited']} corrected, {headers['x-noted']} with a comment", 0


def by_command(server, folder):
    arguments = ["check", "de.docx", "--source", "it.docx", "--fix", "fixed.docx", "--url", server.url]
    with subprocess.Popen(
        [*COTEXT, *arguments], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as child:
        said = child.stderr.read().decode().strip()
        _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), said
    return said, usage.ru_maxrss / 1024


def measure(correct, folder, warm_up):
    """Each has a new server, which has none of the sentences in a cache."""
    with started("run", "terminology") as server:
        over_http(server, warm_up)
        seconds, (said, client) = timed(lambda: correct(server, folder))
        service = peak_megabytes(server.process)
    memory = f"the service's peak {service:.0f} MB" + (f", the command's {client:.0f} MB" if client else "")
    print(f"{correct.__name__.replace('_', ' ')}, {folder.name}: {seconds:.1f} s; {memory}; {said}")
    return seconds, service + client


def main():
    right, machine = translations()
    pairs = list(paragraphs(machine))
    print(f"{PAGES} pages: {len(pairs):,} paragraphs, {sum(len(text) for _, text in pairs):,} characters of German")
    is_met = True
    with tempfile.TemporaryDirectory() as name:
        sizes = {"warm-up": right[:20], f"{PAGES // 10} pages": pairs[::10], f"{PAGES} pages": pairs}
        warm_up, *folders = (write_files(Path(name, size), each) for size, each in sizes.items())
        for correct in (over_http, by_command):
            (short, _), (long, megabytes) = (measure(correct, folder, warm_up) for folder in folders)
            print(f"Ten times the pages take {long / short:.1f} times as long")
            is_met &= long / short <= WORST_RATIO and megabytes < MOST_MEGABYTES
    if not is_met:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
