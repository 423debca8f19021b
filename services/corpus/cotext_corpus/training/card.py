"""The model card that is written beside the weights."""

from collections.abc import Sequence

from cotext_corpus.evaluation.scores import LabelScore, scores_table
from cotext_corpus.formats.treebank import TaggedSentence

_GSD = """\
[UD Spanish-GSD](https://github.com/UniversalDependencies/UD_Spanish-GSD), by Miguel Ballesteros, Héctor Martínez \
Alonso, Ryan McDonald, Elena Pascual, Natalia Silveira, Daniel Zeman and Joakim Nivre, from Google's Universal \
Dependency Treebanks. Its annotations are under [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/), and \
so are these weights, which are derived from them, unlike cotext's code. Features are stored as hashes, so the file \
holds none of the treebank's sentences."""
_OTHER = "Keep the licence and the credit of these files with the weights."


def model_card(
    fitted_on: Sequence[str], sentences: Sequence[TaggedSentence], test: str, scores: list[LabelScore]
) -> str:
    tokens = sum(len(sentence.tokens) for sentence in sentences)
    table = scores_table(f"On {test}, with its own tokens, beside each word's commonest tag", scores).markdown()
    return f"""\
# Spanish tagger

A logistic regression that gives a token its universal part of speech, from its spelling, two neighbours on each side, \
and what simplemma and wordfreq know of them. It is meant for telling nouns and verbs from other words. A token such \
as "del" or "dárselo" has the tag of its first word. `cotext train corpus` wrote it.

## Data and licence

Fitted on {", ".join(f"`{name}`" for name in fitted_on)}: {len(sentences):,} sentences, {tokens:,} tokens.

{_GSD if all(name.startswith("es_gsd-") for name in fitted_on) else _OTHER}

## Scores

{table if scores else "None were taken. `cotext eval corpus tagger FILE` takes them."}"""
