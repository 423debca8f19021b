"""Get a model's tokenizer without its weights."""

from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from cotext.api.errors import SetupError
from cotext.inference.session import TOKENIZER
from cotext.inference.store import BuildInfo, ModelSpec, sha256


def fetch_tokenizer(spec: ModelSpec, output: Path) -> BuildInfo:
    try:
        source = spec.folder / TOKENIZER if spec.folder else hf_hub_download(spec.source, TOKENIZER)
        tokenizer = Tokenizer.from_file(str(source))
    except Exception as error:  # tokenizers raises no narrower class.
        remedy = f"Name a model on the hub, or a folder, that has a {TOKENIZER}."
        raise SetupError(f"Cannot load the tokenizer of {spec.source} ({error}). {remedy}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(output / TOKENIZER))
    digest = sha256(output / TOKENIZER)
    return BuildInfo(digest[:12], digest)
