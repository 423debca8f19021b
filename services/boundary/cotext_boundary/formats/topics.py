"""Topics from a table, from JSON, or from a list with one on each line."""

import re
from collections.abc import Sequence

from cotext.api.errors import InvalidInputError
from cotext.api.review import ReviewTopic
from cotext.files.tables import read_tables
from cotext_boundary.formats.records import Record, field_name, json_records, table_records
from cotext_boundary.review.fields import is_entity, one_line, wikidata_link

_NAME = ("topic", "topics", "topic name", "name", "issue", "issues", "political issue", "label")
_ALIASES = ("aliases", "alias", "synonyms", "synonym", "keywords", "also known as")
_WIKIDATA = ("wikidata", "wikidata id", "wikidata entity", "wikidata link", "wikidata url", "qid", "entity")
_PERHAPS_WIKIDATA = ("id", "item", "link", "url")
_SEPARATOR = re.compile(r"[,;|\t\r\n]|:\s")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def read_topics(content: bytes, name: str) -> list[ReviewTopic]:
    if (records := json_records(content, name, "topics")) is not None:
        topics = [_of_record(record) for record in records]
    else:
        tables = read_tables(content, name, _header_score)
        topics = [_of_record(record) for table in tables if table.header for record in table_records(table, name)]
        if not any(table.header for table in tables):
            rows = [(f"{name}, {tables[0].place(row)}", ",".join(row.cells)) for row in tables[0].rows]
            topics = [parse_topic(_BULLET.sub("", line), place) for place, line in rows if not line.startswith("#")]
    if not topics:
        raise InvalidInputError(f"{name} has no topics.", code="empty_file")
    return topics


def parse_topic(line: str, place: str) -> ReviewTopic:
    """A name, then its aliases and its Wikidata entity in any order."""
    name, *others = list(filter(None, map(one_line, _SEPARATOR.split(line)))) or [""]
    if is_entity(name) and others:
        name, others = others[0], [name, *others[1:]]
    return _topic(name, others, "", place)


def _header_score(cells: Sequence[str]) -> int:
    names = [field_name(cell) for cell in cells if cell.strip()]
    known = sum(name in (*_NAME, *_ALIASES, *_WIKIDATA, *_PERHAPS_WIKIDATA) for name in names)
    # One such word among a topic's aliases makes no header.
    return known if known > 1 or set(names[:1]) & set(_NAME) else 0


def _of_record(record: Record) -> ReviewTopic:
    entities = [value for value in record.values(_PERHAPS_WIKIDATA) if is_entity(value)]
    others = [*map(one_line, record.values([*_ALIASES, ""], _SEPARATOR)), *entities]
    return _topic(one_line(record.value(_NAME)), others, record.value(_WIKIDATA), record.place)


def _topic(name: str, others: Sequence[str], entity: str, place: str) -> ReviewTopic:
    if not name:
        raise InvalidInputError(f"{place}: the topic has no name. Give it one, in the field `topic` or `name`.")
    aliases = tuple(phrase for phrase in others if not is_entity(phrase))
    return ReviewTopic(name, aliases, wikidata_link(entity or next(filter(is_entity, others), None), place))
