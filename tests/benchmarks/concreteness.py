"""`targets` through the gateway, against the same encoder in transformers behind the faster framework."""

import re

from cotext.api.concreteness import TARGETS
from cotext.files.inputs import InputFile
from cotext_concreteness.formats.items import read_items
from cotext_concreteness.service import ConcretenessSettings
from tests.benchmarks.comparing import CORES, FRAMEWORKS, Peer, best_of, cotext, report, take_turns
from tests.benchmarks.texts import DATA

CLIENTS = 16
PEER_SETTINGS = [(4, CORES), (8, CORES), (16, 1)]


def trial_items(language):
    """The task puts a space before punctuation, which would cost the peer tokens that the service drops."""
    file = DATA / "concreteness" / f"CONcreTEXT_trial_{language.upper()}.tsv"
    for item in read_items(InputFile.read(file)):
        text, start, end = item.query.text, item.query.start, item.query.end
        before, after = (re.sub(r" (?=[.,;:!?'’])", "", part) for part in (text[:start], text[end:]))
        yield {"text": before + text[start:end] + after, "start": len(before), "end": len(before) + end - start}


def main():
    settings = ConcretenessSettings()
    job = {"model": settings.concreteness_encoder, "layers": settings.concreteness_layers, "items": "items", "rows": 16}
    bodies = [{"language": language, "items": [item]} for language in ("en", "it") for item in trial_items(language)]
    peers = [Peer(framework, "TargetVectors", job, *setting) for framework in FRAMEWORKS for setting in PEER_SETTINGS]
    with best_of(peers, bodies, CLIENTS).started(bodies[0]) as theirs, cotext("concreteness", TARGETS.path) as ours:
        take_turns([ours, theirs], bodies * 3, CLIENTS)
        report(f"Concreteness, {CLIENTS} clients, one sentence a request", [ours, theirs], "Sentences")
        lists = [{"language": each, "items": list(trial_items(each))} for each in ("en", "it")]
        with Peer("mosec", "TargetVectors", job, 1, CORES).started(bodies[0]) as by_list:
            take_turns([ours, by_list], lists * 4, 2 * CORES)
            report(f"Concreteness, {2 * CORES} clients, 100 sentences a request", [ours, by_list], "Sentences", 100)


if __name__ == "__main__":
    main()
