"""A collection's topics."""

from collections.abc import Iterable, Sequence

from cotext.api.boundary import Topic
from cotext.api.errors import TooLargeError
from cotext.api.review import ReviewTopic
from cotext_boundary.passages.issues import POLITICAL_ISSUES, WIKIDATA_ENTITIES
from cotext_boundary.passages.matching import TopicMatcher
from cotext_boundary.review.fields import key_of, one_line, wikidata_link

_MOST_PHRASES = 50_000


def checked(topics: Sequence[ReviewTopic]) -> list[ReviewTopic]:
    """Refuse a topic now that would make every later search fail."""
    tidy = [
        ReviewTopic(
            one_line(topic.name),
            tuple(filter(None, map(one_line, topic.aliases))),
            wikidata_link(topic.wikidata, f"topics[{index}].wikidata"),
        )
        for index, topic in enumerate(topics)
    ]
    _check_size(tidy)
    TopicMatcher(to_match(tidy))
    return tidy


def political_issues() -> list[ReviewTopic]:
    return checked([ReviewTopic(t.name, t.aliases, WIKIDATA_ENTITIES.get(t.name)) for t in POLITICAL_ISSUES])


def merged(topics: Iterable[ReviewTopic]) -> list[ReviewTopic]:
    """A topic that comes again keeps its first spelling and link, and gains the aliases."""
    groups: dict[str, list[ReviewTopic]] = {}
    for topic in topics:
        groups.setdefault(key_of(topic.name), []).append(topic)
    distinct = []
    for group in groups.values():
        phrases = dict.fromkeys(phrase for topic in group for phrase in (group[0].name, *topic.aliases))
        links = (topic.wikidata for topic in group if topic.wikidata)
        distinct.append(ReviewTopic(group[0].name, tuple(phrases)[1:], next(links, None)))
    _check_size(distinct)
    return distinct


def notes_on_links(sent: Iterable[ReviewTopic], stored: Iterable[ReviewTopic]) -> list[str]:
    links = {key_of(topic.name): topic.wikidata for topic in stored}
    return [
        f"The topic {topic.name!r} keeps its link, {link}. To change that, drop the topic and add it again."
        for topic in sent
        if topic.wikidata not in (None, link := links[key_of(topic.name)])
    ]


def to_match(topics: Iterable[ReviewTopic]) -> list[Topic]:
    return [Topic(topic.name, topic.aliases) for topic in topics]


def _check_size(topics: Sequence[ReviewTopic]) -> None:
    if (count := sum(1 + len(topic.aliases) for topic in topics)) > _MOST_PHRASES:
        raise TooLargeError(
            f"topics: a collection may have {_MOST_PHRASES:,} names and aliases, and this one would have {count:,}. "
            "Send fewer, or start another collection."
        )
