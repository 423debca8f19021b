"""Topics from a table, from JSON, or from a list with one on each line."""

import re
from collections.abc import Sequence

from cotext.api.errors import InvalidInputError
from cotext.api.review import ReviewTopic
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records
from cotext.files.tables import read_tables
from cotext_boundary.review.fields import is_entity, one_line, wikidata_link

_SCHEMA = Schema(
    {
        "topic": ["topic", "topics", "topic name", "name", "issue", "issues", "political issue", "label"],
        "aliases": ["aliases", "alias", "synonyms", "synonym", "keywords", "also known as"],
        "wikidata": ["wikidata", "wikidata id", "wikidata entity", "wikidata link", "wikidata url", "qid", "entity"],
        "perhaps wikidata": ["id", "item", "link", "url"],
    },
    required=[["topic"]],
    list_name="topics",
    repeated="aliases",
)
_HEADING = re.compile(r"#+\s")
# The colons of a link, of "wd:Q42" and of "50:50" separate nothing.
_SEPARATOR = re.compile(r"[,;|\t\r\n]|(?<!\bwd):(?!//|(?<=\d:)\d)", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def read_topics(file: InputFile) -> list[ReviewTopic]:
    if format_of(file) == "json" or any(table.header for table in read_tables(file, _header_score)):
        return read_records(file, _SCHEMA, _of_record)
    table = read_tables(file)[0]
    lines = [(",".join(row.cells), f"{file.name}, {table.place(row)}") for row in table.rows]
    if topics := [parse_topic(_BULLET.sub("", line), place) for line, place in lines if not _HEADING.match(line)]:
        return topics
    raise file.error("has no topics.", "empty_file")


def parse_topic(line: str, place: str) -> ReviewTopic:
    """A name, then its aliases and its Wikidata entity in any order."""
    name, *others = list(filter(None, map(one_line, _SEPARATOR.split(line)))) or [""]
    if is_entity(name) and others:
        name, others = others[0], [name, *others[1:]]
    if not name:
        raise InvalidInputError(f"{place}: the topic has no name.")
    return _topic(name, others, "", place)


def _header_score(cells: Sequence[str]) -> int:
    """One name of a column among a topic's aliases makes no header."""
    columns = _SCHEMA.columns([cell for cell in cells if cell.strip()])
    return int(sum(map(len, columns.values())) > 1 or 0 in columns.get("topic", ()))


def _of_record(record: Record) -> ReviewTopic:
    if not (names := record.texts("topic")):
        raise InvalidInputError("the topic has no name. Give it one, in the field `topic` or `name`.")
    # An item of a JSON list is one alias, even with a comma in it.
    is_list = any(isinstance(value, list) for value in record.fields.get("aliases", ()))
    aliases = [part for text in record.texts("aliases") for part in ([text] if is_list else _SEPARATOR.split(text))]
    others = [*filter(None, map(one_line, aliases)), *filter(is_entity, record.texts("perhaps wikidata"))]
    return _topic(one_line(names[0]), others, next(iter(record.texts("wikidata")), ""), "wikidata")


def _topic(name: str, others: Sequence[str], entity: str, place: str) -> ReviewTopic:
    aliases = tuple(phrase for phrase in others if not is_entity(phrase))
    return ReviewTopic(name, aliases, wikidata_link(entity or next(filter(is_entity, others), None), place))
