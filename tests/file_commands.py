"""Each file command with a one-line input, and a server for them all."""

from contextlib import contextmanager

import docx

from tests.chat import mock_chat
from tests.servers import started

CONTEXT = "Faltaba una hora para el tren y no tenía nada que leer durante el trayecto."
GERMAN, ITALIAN = "Der Gemeindeausschuss tagt am Montag.", "La giunta comunale si riunisce lunedì."
FILES = {
    "en.txt": "Congress passed a tax reform. It cuts the rates for families.",
    "items.tsv": "TARGET\tINDEX\tTEXT\npass\t1\tCongress passed a tax reform.",
    "words.txt": "hammer\njustice",
    "de.txt": GERMAN,
    "other.txt": "Der Gemeindevorstand tagt am Montag.",
    "it.txt": ITALIAN,
    "pairs.csv": f"it,de\n{ITALIAN},{GERMAN}",
    "es.txt": "El viajero compró un libro en la estación.",
    "uses.csv": "word,text\n苹果,我吃了一个苹果。",
    "terms.csv": "it,de\nsindaco,Bürgermeister",
    "corpus.csv": f"sentence,keywords,context\nEl viajero compró un libro en la estación.,libro,{CONTEXT}",
}
COMMANDS = [
    "segment en.txt",
    "passages en.txt",
    "review add speeches en.txt",
    "concreteness en.txt",
    "concreteness items.tsv",
    "concreteness words.txt",
    "wsi uses.csv",
    "check de.txt",
    "check de.docx",
    "check pairs.csv",
    "check de.txt --source it.txt",
    "rank de.txt other.txt --source it.txt",
    "termbase import own terms.csv",
    "corpus build es.txt --output built.jsonl",
    "corpus audit corpus.csv",
]


def write_files(folder, files=FILES):
    """Also writes de.docx, with the paragraphs of de.txt."""
    for name, text in files.items():
        (folder / name).write_text(f"{text}\n")
    document = docx.Document()
    for paragraph in files["de.txt"].split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(folder / "de.docx")


@contextmanager
def all_services():
    with mock_chat(lambda _: CONTEXT) as chat, started("serve", **chat.settings) as server:
        yield server
