"""From documents to a segmenter's folder: trained on the public data, or tuned on a user's own."""

import copy
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.inference.cores import usable_cores
from cotext.training.checkpoint import Checkpoint
from cotext.training.loop import Schedule, seed_torch
from cotext.training.progress import with_progress
from cotext_boundary.formats.sections import LabelledText, Level, read_labelled_texts, uncompressed
from cotext_boundary.segmenter.features import Window, feed_of
from cotext_boundary.segmenter.vocabulary import Tokenizer, Vocabulary
from cotext_boundary.service import BoundarySettings
from cotext_boundary.training.fitting import check_labels
from cotext_boundary.training.segmenter.card import held_out_scores, write_public_card, write_tuned_card
from cotext_boundary.training.segmenter.corpus import PARAGRAPHS_ONLY, PUBLIC_GENRES, Genre, TrainingDocument, tokenized
from cotext_boundary.training.segmenter.fitting import Fitting
from cotext_boundary.training.segmenter.network import Network
from cotext_boundary.training.segmenter.samples import SHORTEST
from cotext_boundary.training.segmenter.word_list import WordList
from cotext_boundary.training.segmenter.word_vectors import DIMENSIONS, train_word_vectors

WORK_FOLDER = "segmenter-checkpoints"

_FROM_SCRATCH = Schedule(11, 3e-3, warmup=0.04, weight_decay=0.07)
_TUNING = Schedule(4, 3e-4, weight_decay=0)
_FEWEST_TUNING_STEPS = 40
_SENTENCES_A_BATCH, _SENTENCES_A_TUNING_BATCH = 2000, 400
_SPLICED_SHARE = 0.13
# One document in so many is held out: of a large set, of a small one, and of a user's.
_LARGE_SET, _ONE_OF_MANY, _ONE_OF_FEW, _ONE_OF_OWN = 200, 20, 7, 5


class Split(NamedTuple):
    fitted: list[LabelledText]
    held_out: list[LabelledText]

    @classmethod
    def of(cls, texts: Sequence[LabelledText], one_in: int) -> "Split":
        held_out = range(3, len(texts), one_in)
        return cls([each for at, each in enumerate(texts) if at not in held_out], [texts[at] for at in held_out])


def train_segmenter(public_file: Callable[[str], Path], settings: BoundarySettings, folder: Path) -> str:
    """Write the folder, and give its model card."""
    torch.set_num_threads(settings.threads or usable_cores())
    files, work = {name: public_file(name) for name in PUBLIC_GENRES}, folder.with_name(WORK_FOLDER)
    work.mkdir(parents=True, exist_ok=True)
    words = WordList.make(work / "encodings.safetensors")
    translations, tokenize = words.translations(), Tokenizer(words.words)
    documents, held_out = [], {}
    for name in with_progress("Reading the public data", list(files)):
        texts = list(read_labelled_texts(uncompressed(InputFile.read(files[name])), Level.PARAGRAPH))
        fitted, held_out[name] = Split.of(texts, _ONE_OF_MANY if len(texts) > _LARGE_SET else _ONE_OF_FEW)
        documents += tokenized(fitted, PUBLIC_GENRES[name], tokenize)
    job = {"documents": [len(each.tokens.table) for each in documents]}
    vectors = train_word_vectors(words, translations, documents, Checkpoint(work / "words.safetensors", job))
    vocabulary = Vocabulary(tokenize, vectors)
    seed_torch("network")
    network = Network(DIMENSIONS)
    fitting = Fitting(vocabulary, _FROM_SCRATCH, _SENTENCES_A_BATCH, _SPLICED_SHARE, translations)
    fitting.run(network, documents, Checkpoint(work / "network.safetensors", job))
    _save(network, vocabulary, documents[0], folder)
    return write_public_card(held_out, settings, folder)


def read_documents(files: Sequence[InputFile]) -> list[LabelledText]:
    texts = [text for file in files for text in read_labelled_texts(uncompressed(file), Level.PARAGRAPH)]
    check_labels([level > Level.SENTENCE for text in texts for level in text.levels[1:]], "gaps between sentences")
    if not (texts := [text for text in texts if len(text.sentences) >= SHORTEST]):
        raise InvalidInputError(f"Tuning needs documents of at least {SHORTEST} sentences, and all are shorter.")
    return texts


def tune_segmenter(texts: Sequence[LabelledText], settings: BoundarySettings, folder: Path) -> str:
    """Start from the segmenter in use, whose word vectors stay as they are. Write the folder, and give its card."""
    torch.set_num_threads(settings.threads or usable_cores())
    start = Path(settings.segmenter_spec.source)
    vocabulary, split = Vocabulary.load(start), Split.of(texts, _ONE_OF_OWN)
    has_sections = any(each.boundaries(Level.SECTION) for each in texts)
    documents = tokenized(
        split.fitted, Genre() if has_sections else Genre(weights=PARAGRAPHS_ONLY), vocabulary.tokenize
    )
    network = Network(vocabulary.vectors.codes.shape[1])
    network.load(start)
    steps = max(1, sum(map(len, documents)) // _SENTENCES_A_TUNING_BATCH)
    epochs = max(_TUNING.epochs, min(3 * _TUNING.epochs, _FEWEST_TUNING_STEPS // steps))
    schedule, teacher = replace(_TUNING, epochs=epochs), copy.deepcopy(network).eval()
    job = {"documents": [[each.sentences, each.levels] for each in texts], "start": str(start)}
    checkpoint = Checkpoint(folder.with_name(WORK_FOLDER) / "network.safetensors", job)
    Fitting(vocabulary, schedule, _SENTENCES_A_TUNING_BATCH, teacher=teacher).run(network, documents, checkpoint)
    before = held_out_scores(split.held_out, settings, start)
    _save(network, vocabulary, documents[0], folder)
    return write_tuned_card(len(split.fitted), before, held_out_scores(split.held_out, settings, folder), folder)


def _save(network: Network, vocabulary: Vocabulary, sample: TrainingDocument, folder: Path) -> None:
    """A server sees the old segmenter or the new one, and never a part of each."""
    work = folder.with_name(WORK_FOLDER)
    (draft := work / "draft").mkdir(parents=True, exist_ok=True)
    vocabulary.save(draft)
    network.save(draft, feed_of([Window(sample.tokens.sentences(0, 20), None)], vocabulary.vectors))
    if folder.exists():
        folder.rename(work / "replaced")
    draft.rename(folder)
    shutil.rmtree(work)
