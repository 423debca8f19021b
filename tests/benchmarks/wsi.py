"""Chinese `induce` through the gateway, against the same encoder in transformers behind the faster framework."""

from cotext.api.wsi import INDUCE
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.service import WsiSettings
from tests.benchmarks.comparing import CORES, FRAMEWORKS, Peer, best_of, cotext, report, take_turns
from tests.benchmarks.texts import lines_of

WORDS, USES, CLIENTS = 4, 40, 4
WINDOW = 20


def windowed(use):
    start = max(0, use["start"] - WINDOW)
    return {"text": use["text"][start : use["end"] + WINDOW], "start": use["start"] - start}


def main():
    words = [word for word in lines_of("wsi/zh_semeval2007.dev.jsonl") if len(word["instances"]) >= USES][:WORDS]
    for word in words:
        word["instances"] = [{key: use[key] for key in use if key != "sense"} for use in word["instances"][:USES]]
    windows = [{"instances": list(map(windowed, word["instances"]))} for word in words]
    spec = WsiSettings().spec_for(CHINESE)
    job = {"model": spec.source, "layers": spec.layers, "items": "instances", "rows": 8}
    peers = [Peer(framework, "TargetVectors", job, 1, workers) for framework in FRAMEWORKS for workers in {1, CORES}]
    with best_of(peers, windows, CLIENTS).started(windows[0]) as theirs, cotext("wsi", INDUCE.path) as ours:
        cut = theirs.sending(windows, "cut to cotext's windows")
        take_turns([ours, theirs, cut], words, CLIENTS)
        report(f"Word senses, {CLIENTS} clients, {USES} uses of a word a request", [ours, theirs, cut], "Uses", USES)


if __name__ == "__main__":
    main()
