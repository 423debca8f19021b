"""The two ways to a head: from the public data, and from another head and a user's ratings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import click
import numpy as np
from msgspec import structs

from cotext.api.errors import InvalidInputError
from cotext.inference.loading import ModelLoader
from cotext.inference.rows import Floats
from cotext_concreteness.evaluation.examples import RatedExample, encode
from cotext_concreteness.evaluation.reports import AgreementReport, report_by_language
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import Head, Probes, Provenance
from cotext_concreteness.rating.rater import RatingModel
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.training import norms
from cotext_concreteness.training.calibration import Calibrator
from cotext_concreteness.training.probes import fit_probes, rate_pieces
from cotext_concreteness.training.senses import rate_senses
from cotext_concreteness.training.sources import Sources, as_shown
from cotext_concreteness.training.validation import Check, check_leaks, check_senses

FEWEST_LEMMAS = 10


class Fitted(NamedTuple):
    head: Head
    reports: list[AgreementReport]
    checks: Sequence[Check] = ()


async def fit_new_head(sources: Sources) -> Fitted:
    settings = ConcretenessSettings.load()
    async with ModelLoader(settings) as models:
        return await rebuild(await models.load(WordEncoder, settings.encoder_spec), settings, sources)


async def adapt_served_head(examples: Sequence[RatedExample]) -> Fitted:
    async with RatingModel.open(ConcretenessSettings.load()) as model:
        return await adapt(model.encoder, model.head, examples)


async def rebuild(encoder: WordEncoder, settings: ConcretenessSettings, sources: Sources) -> Fitted:
    """The probes never see a held-out word, so the head that is measured is the head that ships."""
    glasgow = [norm for norm in sources.glasgow if not sources.is_held_out(norm.word)]
    italian = [norm for norm in norms.read_della_rosa(sources.folder) if not sources.is_held_out(norm.word)]
    perceived = {
        word: row for word, row in norms.read_lancaster(sources.folder).items() if not sources.is_held_out(word)
    }
    estimates = norms.estimate_from_perception(perceived, glasgow)

    click.echo("Inferring a rating for each WordNet sense", err=True)
    ratings = rate_senses(sources.wordnet, glasgow + estimates)
    words = [as_shown(norm, "en") for norm in glasgow if not norm.cue] + [as_shown(norm, "it") for norm in italian]
    senses = [example for example in sources.sense_examples(ratings) if not sources.is_held_out(example.lemma)]
    senses += [as_shown(norm, "en") for norm in glasgow if norm.cue]

    click.echo(f"Encoding {len(words):,} words and {len(senses):,} senses", err=True)
    piece_ratings = rate_pieces(encoder, settings.encoder_spec, glasgow + italian + estimates)
    probes = fit_probes(await encode(encoder, words), await encode(encoder, senses), piece_ratings)

    click.echo("Calibrating and measuring", err=True)
    calibrator, reports = await calibrate_on_trial(encoder, probes, sources)
    checksums = tuple(example.checksum for example in sources.trial)
    provenance = Provenance(encoder.info.names[0], encoder.fingerprint, settings.concreteness_layers, checksums)
    head = Head(provenance, probes, calibrator.fit())
    checks = await check_senses(encoder, head, sources, ratings) + await check_leaks(encoder, head, sources)
    return Fitted(head, reports, checks)


async def calibrate_on_trial(
    encoder: WordEncoder, probes: Probes, sources: Sources
) -> tuple[Calibrator, list[AgreementReport]]:
    calibrator = Calibrator(probes, await encode(encoder, sources.trial), await encode(encoder, sources.anchors()))
    name = "CONcreTEXT trial, cross-validated by lemma"
    return calibrator, await report_by_language(name, encoder, probes, sources.trial, calibrator.cross_validate())


async def adapt(encoder: WordEncoder, base: Head, examples: Sequence[RatedExample]) -> Fitted:
    """Move the calibrations of the examples' languages towards their ratings. A new one starts from the others'."""
    languages = sorted({example.language for example in examples})
    for language in languages:
        _check_enough(examples, language)
    typical: Floats = np.stack([*base.calibrations.values()]).mean(axis=0)
    start = {language: base.calibrations.get(language, typical) for language in languages}
    calibrator = Calibrator(base.probes, await encode(encoder, examples), start=start)

    name = "Your ratings, cross-validated by lemma"
    reports = await report_by_language(name, encoder, base.probes, examples, calibrator.cross_validate())
    seen = set(base.provenance.fitted_items)
    for report in reports:
        report.fitted_items = sum(each.checksum in seen for each in examples if each.language == report.language)
    provenance = structs.replace(base.provenance, fitted_items=tuple(sorted(seen | {e.checksum for e in examples})))
    return Fitted(replace(base, provenance=provenance, calibrations=base.calibrations | calibrator.fit()), reports)


def _check_enough(examples: Sequence[RatedExample], language: str) -> None:
    lemmas = {example.lemma for example in examples if example.language == language}
    if len(lemmas) < FEWEST_LEMMAS:
        raise InvalidInputError(
            f"The ratings in {language} are of {len(lemmas)} different words. "
            f"Measuring a head takes at least {FEWEST_LEMMAS}, and a good one some hundreds."
        )
