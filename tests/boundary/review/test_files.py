import json
from io import BytesIO

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml

from cotext.api.errors import InvalidInputError
from cotext.api.review import NewDocument, ReviewTopic
from cotext.files.inputs import InputFile
from cotext_boundary.formats.documents import read_documents
from cotext_boundary.formats.topics import parse_topic, read_topics

TOPICS = [
    ReviewTopic("health care", ("Medicare", "hospital"), "https://www.wikidata.org/wiki/Q31207"),
    ReviewTopic("cafés"),
]
TEXT, LINK = "Café, yes; we agree.\nIt is “time”.", "https://example.org/a"


def saved(office_file):
    office_file.save(content := BytesIO())
    return content.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


@pytest.mark.parametrize(
    "content",
    [
        "health care, Medicare, hospital, Q31207\n\ncafés\n".encode(),
        "# Mine\r\n- health care: Medicare; hospital; q31207\r\n- cafés".encode("cp1252"),
        "Q31207\thealth care\tMedicare|hospital\n\tcafés".encode("utf-16"),
        'topic,aliases,wikidata\nhealth care,"Medicare, hospital",Q31207\ncafés,,'.encode("utf-8-sig"),
        b"Our list\n\nWikidata ID;NAME;Alias 1;Alias 2\n"
        + "wikidata.org/wiki/Q31207;health care;Medicare;hospital\n;cafés".encode(),
        "topic,aliases\nhealth care,Medicare,hospital,Q31207\ncafés".encode(),
        b'{"id": "Q31207", "name": "health care", "aliases": ["Medicare", "hospital"]}\n'
        + '{"id": 2, "name": "cafés"}'.encode(),
        json.dumps(
            {
                "topics": [
                    {"name": "health care", "aliases": "Medicare|hospital", "wikidata": "Q31207"},
                    {"name": "cafés"},
                ]
            },
            indent=2,
        ).encode(),
        workbook(
            ["Issues for 2025"],
            [],
            ["Issue", "Synonyms", "QID"],
            ["health care", "Medicare\nhospital", "Q31207"],
            ["cafés"],
        ),
    ],
    ids=range(9),
)
def test_topics_read_alike_however_they_were_saved(content):
    assert read_topics(InputFile("topics", content)) == TOPICS


@pytest.mark.parametrize(
    "line",
    [
        "education:school,50:50,Q8434",
        "education : school:50:50:wd:Q8434",
        "education:school;50:50;https://www.wikidata.org/wiki/Q8434",
    ],
)
def test_a_colon_separates_except_in_a_link_or_between_digits(line):
    assert parse_topic(line, "") == ReviewTopic("education", ("school", "50:50"), "https://www.wikidata.org/wiki/Q8434")


def test_an_alias_that_could_name_a_column_makes_no_header():
    assert [topic.name for topic in read_topics(InputFile("t", b"taxes\nfood safety, label\ntrade"))] == [
        "taxes",
        "food safety",
        "trade",
    ]


def test_a_faulty_record_spares_the_others():
    faults = []
    read = read_documents(InputFile("a.jsonl", b'```json\n{"text": ""}\n{"text": "Hi."}\n```'), faults.append)
    assert [(place, document.text) for place, document in read] == [("a.jsonl, line 3", "Hi.")]
    assert [fault.detail[:39] for fault in faults] == ["a.jsonl, line 2: the record has no text"]


def test_an_alias_in_a_json_list_keeps_its_comma():
    content = b'[{"name": "capital", "aliases": ["Washington, D.C."]}]'
    assert read_topics(InputFile("topics.json", content)) == [ReviewTopic("capital", ("Washington, D.C.",))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'title,text,url,split\nTalk,"{TEXT}",{LINK},test\n'.encode()),
        ("a.CSV", f'Speeches\n\nSplit;Source;Title;Transcript\nTest; {LINK};Talk;"{TEXT}"\n;;;\n'.encode("cp1252")),
        ("a.txt", f'title\ttext\turl\tsplit\r\nTalk\t"{TEXT}"\t{LINK}\ttest\r\n'.encode("utf-16")),
        ("a.xlsx", workbook(["Title", "Text", "Link", "Split"], ["Talk", TEXT, LINK, "test"])),
        ("-", json.dumps({"id": "Talk", "text": TEXT, "source": LINK, "split": "test"}).encode()),
        (
            "a.json",
            json.dumps([{"title": "Talk", "text": TEXT, "url": LINK, "split": "test"}], indent=1).encode("utf-16"),
        ),
    ],
    ids=range(6),
)
def test_a_record_is_a_document(name, content):
    assert [document for _, document in read_documents(InputFile(name, content))] == [
        NewDocument(TEXT, "Talk", LINK, "test")
    ]


@pytest.mark.parametrize("text", [TEXT, "[Applause] Thank you.", "{Name} is here.", "Text\nis a word."])
def test_a_text_file_is_one_document_named_after_it(text):
    assert read_documents(InputFile("in/talk.txt", text.encode("utf-16"))) == [
        ("in/talk.txt", NewDocument(text, "talk"))
    ]


def test_a_word_file_reads_with_its_changes_accepted():
    word = docx.Document()
    changed = word.add_paragraph("We ")._p
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    changed.append(parse_xml(f"<w:del {namespace}><w:r><w:delText>object.</w:delText></w:r></w:del>"))
    changed.append(parse_xml(f"<w:ins {namespace}><w:r><w:t>agree.</w:t></w:r></w:ins>"))
    word.add_table(1, 1).cell(0, 0).text = "In a table."
    assert read_documents(InputFile("talk.docx", saved(word)))[0][1].text == "We agree.\n\nIn a table."


@pytest.mark.parametrize(
    ("read", "name", "content", "message"),
    [
        (read_documents, "a.pdf", b"%PDF-1.7", "is a PDF"),
        (read_documents, "a.txt", b" \n", "is empty"),
        (read_documents, "a.txt", b"<!DOCTYPE html><p>Hi.", "is HTML"),
        (read_documents, "a.docx", b"PK\x03\x04 cut short", "damaged"),
        (read_documents, "a.csv", b"who,what\nAda,Hello.", "no column 'text'"),
        (read_documents, "a.csv", b"title,text\nTalk,Yes, we can.", "line 2: the row has more cells"),
        (read_documents, "a.csv", b"text,url\nHello.,javascript:x", "line 2: source: 'javascript:x' is no web link"),
        (read_documents, "a.csv", b"text,split\nHello.,tran", "line 2: the split 'tran'"),
        (read_documents, "a.jsonl", b'{"text": "Hi."}\n{"text": "Ho.', "line 2: this is not JSON"),
        (read_documents, "a.jsonl", b'{"text": "Hi."}\n{"words": "Ho."}', "line 2: the record has no text"),
        (read_topics, "t.csv", b"topic,wikidata\ntax,8161", "line 2: wikidata: '8161' is no Wikidata entity"),
        (read_topics, "t.csv", b"topic,aliases\n,levy", "line 2: the topic has no name"),
        (read_topics, "t.csv", b"topic,aliases\n", "has no rows"),
        (read_topics, "t.csv", b"subject,aliases,wikidata\ntax,levy,Q8161", "no column 'topic'"),
        (read_topics, "t.pdf", b"%PDF-1.7", "is a PDF"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_place_and_the_cause(read, name, content, message):
    with pytest.raises(InvalidInputError, match=message):
        read(InputFile(name, content))
