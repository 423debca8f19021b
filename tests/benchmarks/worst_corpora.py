"""The uploads that cost the search for a word's uses most."""

import gzip

from cotext.api.wsi import USES
from tests.benchmarks.worst_bodies import Case, filled, words
from tests.benchmarks.worst_terminology import DOCUMENT_BYTES, upload


def requests():
    def case(name, suffix, content, query="word=a&language=en"):
        return Case(USES, name, lambda: upload(file=(f"corpus.{suffix}", content())), query)

    def repeated(text, start=""):
        return lambda: start.encode() + filled(text.encode(), DOCUMENT_BYTES)

    yield case("no use, four bytes a character", "txt", repeated("The dog is in its kennel.\r\n", "🙂"))
    yield case("only uses", "txt", repeated("bank "), "word=bank.n&language=en&sample=5000")
    yield case("Chinese", "txt", repeated("方面"), "word=%E9%9D%A2")
    yield case("distinct candidates", "txt", lambda: " a".join(words(2_000_000)).encode())
    yield case("most records", "jsonl", lambda: b'{"text":"%b"}\n' % (b"a dog " * 20) * 499_000)
    yield case("too many records", "jsonl", repeated('{"text":"a"}\n'))
    yield case("most values", "json", lambda: b'{"text":[%b"a"]}' % (b'"ab",' * 1_999_000))
    yield case("unpacks too far", "gz", lambda: gzip.compress(" ".join(words(400_000)).encode() * 40, 1))
