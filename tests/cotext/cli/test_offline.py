"""What the commands that train share."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from cotext.cli.main import main


@pytest.mark.parametrize(
    ("service", "model"),
    [("concreteness", "concreteness-head.safetensors"), ("boundary", "boundary-weights/weights.json")],
)
def test_training_with_no_output_replaces_no_model(tmp_path, monkeypatch, service, model):
    monkeypatch.chdir(tmp_path)
    Path(model).parent.mkdir(exist_ok=True)
    Path(model).write_text("trained before")
    result = CliRunner().invoke(main, ["train", service])
    assert (result.exit_code, Path(model).read_text()) == (2, "trained before")
    assert f"{model} exists" in result.stderr


@pytest.mark.parametrize("command", ["train boundary", "train corpus -o out", "eval concreteness", "eval terminology"])
def test_a_folder_that_is_not_the_public_data_is_named(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, [*command.split(), "--data", "."])
    assert result.exit_code == 2
    assert "The public data in . has no" in result.stderr
