"""The words that a masked language model would put in a target's place."""

from collections.abc import Iterator, Sequence
from itertools import islice

import torch
import transformers

from cotext.language.lexicon import is_known
from cotext.training.hardware import choose_device
from cotext.training.layers import load_pretrained
from cotext.training.progress import with_progress
from cotext_concreteness.evaluation.examples import RatedExample
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words.function_words import is_function_word
from cotext_concreteness.words.tokens import plain, spell

_SUBSTITUTES = 50
_CANDIDATES = 500


def find_substitutes(examples: Sequence[RatedExample], settings: ConcretenessSettings) -> list[list[str]]:
    found = {
        language: _in_language([each for each in examples if each.language == language], language, settings)
        for language in sorted({example.language for example in examples})
    }
    return [next(found[example.language]) for example in examples]


def with_substitute(example: RatedExample, word: str) -> RatedExample:
    """Put `word` in the place of the target, or of the first word of a phrase."""
    tokens, at = list(example.context.tokens), example.context.targets[0]
    tokens[at] = tokens[at]._replace(form=word)
    return example._replace(context=example.context._replace(tokens=tokens))


def _in_language(
    examples: Sequence[RatedExample], language: str, settings: ConcretenessSettings
) -> Iterator[list[str]]:
    name = {"en": settings.concreteness_masked_model_en, "it": settings.concreteness_masked_model_it}[language]
    device = choose_device(settings)
    tokenizer = load_pretrained(transformers.AutoTokenizer, name)
    model = load_pretrained(transformers.AutoModelForMaskedLM, name, use_safetensors=True).to(device)
    found = []
    for example in with_progress(f"Finding substitutes ({language})", examples):
        text, _ = spell(with_substitute(example, tokenizer.mask_token).context.tokens)
        ids = tokenizer(text).input_ids
        mask, reach = ids.index(tokenizer.mask_token_id), model.config.max_position_embeddings // 2 - 1
        with torch.no_grad():
            logits = model(torch.tensor([ids[max(0, mask - reach) : mask + reach]], device=device)).logits[0]
        likeliest = logits[min(mask, reach)].topk(min(_CANDIDATES, logits.shape[1])).indices.tolist()
        words = dict.fromkeys(plain(tokenizer.decode(piece).strip()) for piece in likeliest)
        found.append(list(islice((word for word in words if _is_content_word(word, language)), _SUBSTITUTES)))
    return iter(found)


def _is_content_word(word: str, language: str) -> bool:
    return len(word) > 2 and word.isalpha() and not is_function_word(word, language) and is_known(word, language)
