"""`cotext train corpus`."""

from pathlib import Path

import click

from cotext.cli.offline import data_option, output_folder_option
from cotext.cli.options import FILE, encoding_option
from cotext.cli.output import print_table
from cotext_corpus.commands.evaluate import gsd_file, read_treebanks


@click.command("corpus")
@click.argument("files", nargs=-1, type=FILE)
@output_folder_option("The folder to write.")
@click.option("--test", type=FILE, help="A CoNLL-U file to score on. Default, without FILES: GSD's test file.")
@encoding_option
@data_option
def train(files: tuple[Path, ...], output: Path, test: Path | None, encoding: str | None, data: Path | None) -> None:
    """Fit the Spanish tagger on CoNLL-U FILES. Default: the dev file of UD Spanish-GSD."""
    from cotext_corpus.evaluation.scores import score_tagger, scores_table
    from cotext_corpus.training.card import model_card
    from cotext_corpus.training.fitting import fit_tagger

    if not files:
        files, test = (gsd_file(data, "dev"),), test or gsd_file(data, "test")
    sentences, held_out = read_treebanks(files, encoding), read_treebanks([test] if test else [], encoding)
    output.mkdir(parents=True, exist_ok=True)
    fitted = fit_tagger(sentences)
    fitted.save(output)
    scores = score_tagger(fitted, held_out, sentences) if test else []
    card = model_card([file.name for file in files], sentences, test.name if test else "", scores)
    (output / "tagger.card.md").write_text(card, encoding="utf-8")
    if test:
        print_table(*scores_table(test.name, scores))
    click.echo(f"Serve it with COTEXT_CORPUS_TAGGER={output}")
