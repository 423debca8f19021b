"""Verdicts on a translation: the Italian terms say which concepts the German must have."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from cotext.api.terminology import Finding, Verdict
from cotext_terminology.checking.demands import Demand, demands_of
from cotext_terminology.checking.findings import Ruling, missing, occurrence
from cotext_terminology.checking.glosses import is_gloss
from cotext_terminology.checking.mentions import Mention
from cotext_terminology.checking.paraphrases import Paraphrases
from cotext_terminology.checking.standing import LENIENCY, VALID, standing
from cotext_terminology.checking.usage import Use, neighbours
from cotext_terminology.matching.matches import Match, clusters, longest
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.matching.trie import Entry
from cotext_terminology.termbase import GERMAN, ITALIAN, Term

_NEAR = 40


class Option(NamedTuple):
    """What a match would be, if it translated this demand's Italian term."""

    demand: Demand
    ruling: Ruling

    @property
    def fits(self) -> bool:
        return self.ruling.verdict in VALID or self.ruling.verdict is Verdict.AMBIGUOUS


class Translation:
    def __init__(self, text: str, source: str, mentions: Iterable[Mention]) -> None:
        self._text, self._source = text, source
        self._demands = demands_of(mentions)
        self._by_concept: dict[str, list[Demand]] = defaultdict(list)
        for demand in self._demands:
            for sense in demand.mentions[0].senses:
                self._by_concept[sense.id].append(demand)

    def judge(self, matches: list[Match]) -> Iterator[Finding | None]:
        """None marks a step of the work that has no finding yet, so that a long text can be given up."""
        options = {}
        for match in self._relevant(matches):
            options[match] = self._options(match)
            for option in options[match]:
                if option.fits:
                    option.demand.met_by.append(match)
            yield None
        overruled = self._overruled(options)
        german_ends = sorted(match.end for match in matches if match.entries[0].term.language == GERMAN)
        entries = {(match.start, match.end): match.entries for match in matches}
        for match, offered in options.items():
            option = overruled.get(match) or self._best(match, offered)
            if self._renders_short_form(option, entries[match.start, match.end]):
                continue
            if not self._is_excused(match, option, german_ends):
                for other in [option] if option.fits or match in overruled else offered:
                    other.demand.answered = True
                span = self._nearest(option.demand, match).span
                yield occurrence(self._text, match, option.ruling, sourced=True, span=span)
        yield from self._missing(Paraphrases(self._text, self._source, matches))

    def _relevant(self, matches: list[Match]) -> Iterator[Match]:
        """The longest terms of the source's concepts. A fault inside a longer, valid term of any concept is none."""
        for cluster in clusters(matches):
            related = [replace(match, entries=entries) for match in cluster if (entries := self._related(match))]
            valid = list(longest(filter(_is_valid, cluster))) if related and len(cluster) > 1 else []
            for match in longest(related):
                after = bisect_left(valid, match.end, key=attrgetter("start"))
                before = valid[max(after - 1, 0) : after]
                if _is_valid(match) or not any(len(other) > len(match) and other.overlaps(match) for other in before):
                    yield match

    def _related(self, match: Match) -> list[Entry]:
        return [entry for entry in match.entries if entry.concept.id in self._by_concept]

    def _options(self, match: Match) -> list[Option]:
        demands = dict.fromkeys(demand for entry in match.entries for demand in self._by_concept[entry.concept.id])
        return [Option(demand, demand.rule(match.entries)) for demand in demands]

    def _overruled(self, options: dict[Match, list[Option]]) -> dict[Match, Option]:
        """Where consiglio comunale and giunta comunale both became Gemeinderat, one of the two is the Swiss term."""
        spare = {demand: len(demand.met_by) - len(demand.mentions) for demand in self._demands}
        contested: dict[Demand, list[tuple[Match, Option]]] = defaultdict(list)
        for match, offered in options.items():
            for option in offered:
                if not option.demand.met_by:
                    contested[option.demand].append((match, option))
        overruled: dict[Match, Option] = {}
        for demand, rivals in contested.items():
            claims = [
                (match, [each.demand for each in options[match] if each.fits], option) for match, option in rivals
            ]
            if all(owners for _, owners, _ in claims):
                claims.sort(key=lambda claim: self._distance(demand, claim[0]))
                for match, owners, option in claims[: len(demand.mentions)]:
                    if match not in overruled and all(spare[owner] > 0 for owner in owners):
                        overruled[match] = option
                        spare |= {owner: spare[owner] - 1 for owner in owners}
        return overruled

    def _best(self, match: Match, offered: list[Option]) -> Option:
        def rank(option: Option) -> tuple[int, bool, float]:
            verdict = Verdict.ACCEPTED if option.ruling.verdict in VALID else option.ruling.verdict
            return LENIENCY[verdict], bool(option.demand.met_by), self._distance(option.demand, match)

        return offered[0] if len(offered) == 1 else min(offered, key=rank)

    def _is_excused(self, match: Match, option: Option, german_ends: list[int]) -> bool:
        if option.ruling.verdict is Verdict.WRONG_SENSE:
            # Beside the right term it translates some other word, as Abteilung does ripartizione beside Ressort.
            return len(option.demand.met_by) >= len(option.demand.mentions)
        if option.ruling.verdict is Verdict.UNTRANSLATED:
            earlier = bisect_left(german_ends, match.start)
            return option.demand.surest.use < Use.LIKELY or (
                earlier > 0 and is_gloss(self._text, match, german_ends[earlier - 1])
            )
        return not option.fits and self._belongs_elsewhere(match, option.demand)

    def _renders_short_form(self, option: Option, entries: list[Entry]) -> bool:
        """Beside Gemeindeausschuss, Gemeinderat is right where the source says only il Consiglio."""
        if option.fits or len(option.demand.met_by) < len(option.demand.mentions):
            return False
        others = (
            concept for concept, term in entries if standing(term) in VALID and concept.id not in self._by_concept
        )
        names = (term.text.lower().split() for concept in others for term in concept.terms_in(ITALIAN))
        return any(len(words) > 1 and words[0][:-1] in self._stems for words in names)

    @cached_property
    def _stems(self) -> set[str]:
        return {word.lower()[:-1] for word in Tokens(self._source).words}

    def _belongs_elsewhere(self, match: Match, demand: Demand) -> bool:
        """In casa di reclusione the word only qualifies another, so a term far away translates something else."""
        italian = self._nearest(demand, match).match
        if italian is None or demand.surest.use is Use.CERTAIN or neighbours(self._source, italian)[0] != "di":
            return False
        return self._distance(demand, match) > max(len(self._source) / 3, _NEAR)

    def _nearest(self, demand: Demand, match: Match) -> Mention:
        """The mention that stands at about the same place in the source."""
        place = self._place(match)
        after = bisect_left(demand.starts, place)
        indexes = range(max(after - 1, 0), min(after + 1, len(demand.starts)))
        return demand.mentions[min(indexes, key=lambda index: abs(demand.starts[index] - place))]

    def _distance(self, demand: Demand, match: Match) -> float:
        span = self._nearest(demand, match).span
        return abs(span.start - self._place(match)) if span else len(self._source)

    def _place(self, match: Match) -> float:
        return match.start * len(self._source) / len(self._text)

    def _missing(self, paraphrases: Paraphrases) -> Iterator[Finding]:
        """One finding for each concept, at its surest mention."""
        seen = {sense.id for demand in self._demands if demand.answered or demand.met_by for sense in demand.meant}
        for demand in sorted(self._demands, key=lambda demand: demand.surest.use, reverse=True):
            mention, wanted = demand.surest, demand.wanted()
            if mention.use < Use.LIKELY or not any(wanted) or any(sense.id in seen for sense in demand.meant):
                continue
            seen.update(sense.id for sense in demand.meant)
            terms = [term for each in wanted for term in each]
            paraphrase = paraphrases.of(mention.match, terms) if mention.match else None
            certain = mention.use is Use.CERTAIN and not paraphrase and _share_a_term(wanted)
            yield missing(demand.meant, terms, mention.span, certain=certain, paraphrase=paraphrase)


def _is_valid(match: Match) -> bool:
    return any(standing(entry.term) in VALID for entry in match.entries)


def _share_a_term(wanted: Sequence[Sequence[Term]]) -> bool:
    """Whether it doesn't matter which sense is meant, as where a termbase has one concept twice."""
    return bool(set.intersection(*({term.text for term in terms} for terms in wanted)))
