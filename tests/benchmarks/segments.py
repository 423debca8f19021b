"""`segments` through the gateway, against a percentile chunker on sentence-transformers with the same encoder."""

from cotext.api.boundary import SEGMENTS
from cotext_boundary.service import BoundarySettings
from tests.benchmarks.comparing import Peer, cotext, report, take_turns
from tests.benchmarks.texts import speeches

TEXTS, CHARACTERS = 3, 30_000


def main():
    text = speeches(TEXTS * CHARACTERS)
    bodies = [{"text": text[start : start + CHARACTERS]} for start in range(0, len(text), CHARACTERS)]
    usual, lone = ([body | {"neighbours": neighbours} for body in bodies] for neighbours in (1, 0))
    peer = Peer("mosec", "PercentileChunker", {"model": BoundarySettings().boundary_encoder})
    with peer.started(lone[0]) as theirs, cotext("boundary", SEGMENTS.path) as ours:
        contenders = [ours, theirs.sending(usual, "with neighbours"), theirs.sending(lone, "each sentence alone")]
        take_turns(contenders, bodies, clients=1)
        report(f"Segments, one client, {CHARACTERS:,} characters a request", contenders, "Characters", CHARACTERS)


if __name__ == "__main__":
    main()
