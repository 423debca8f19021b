"""Starting, restarting, stopping and installing."""

import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from cotext.services import service_names
from tests.gateway.wire import answer, connected, head
from tests.servers import cotext, free_port, metric, started, wait_for

PAIRS = {"pairs": [{"first": "Rain fell.", "second": "The river rose."}]}


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_a_service_that_dies_is_restarted_and_ctrl_c_leaves_no_process():
    with started("serve", "boundary") as server:
        server.child("boundary").kill()
        response = server.http.post("/v1/boundary/next-sentence", json=PAIRS)
        assert (response.status_code, response.headers["retry-after"]) == (503, "2")
        wait_for(lambda: not server.http.get("/v1/services").json()["services"][0]["ready"])
        wait_for(lambda: server.http.post("/v1/boundary/next-sentence", json=PAIRS).is_success)

        children = psutil.Process(server.process.pid).children()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert [has_ended(child) for child in children] == [True, True]
        assert "Traceback" not in server.log()


def test_with_keys_a_services_port_is_closed_to_users_and_sigterm_lets_an_upload_finish():
    table = b"concept,language,term\n1,de,Haus\n1,it,casa\n"
    with started("serve", "terminology", admin_keys="s3cret") as server, connected(server) as connection:
        direct = httpx.get(f"{server.url_of('terminology')}/v1/terminology/termbases")
        assert direct.status_code == 401
        headers = ["Authorization: Bearer s3cret", f"Content-Length: {len(table)}"]
        connection.sendall(head("PUT", "/v1/terminology/termbases/law?format=csv", *headers) + table[:5])
        wait_for(lambda: metric(server.url, "cotext_upstream_in_flight"))
        server.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        connection.sendall(table[5:])
        assert answer(connection)[1]["terms"] == 2
        assert server.process.wait(60) == 0


def test_the_wheel_serves_everything_outside_the_checkout_and_a_killed_supervisor_leaves_no_process(
    tmp_path, monkeypatch
):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path], check=True)
    [wheel] = tmp_path.glob("*.whl")
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-compile", "--target", tmp_path / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = subprocess.check_output([sys.executable, "-c", "import cotext; print(cotext.__file__)"], text=True)
    assert where.startswith(str(tmp_path))

    with started("serve") as server:
        states = server.http.get("/v1/services").json()["services"]
        assert [(state["name"], state["ready"]) for state in states] == [(name, True) for name in service_names()]
        assert server.http.get("/docs").is_success
        children = psutil.Process(server.process.pid).children()
        server.process.kill()
        assert wait_for(lambda: all(map(has_ended, children)))


def test_every_command_loads_with_no_serving_or_model_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "litestar", "spacy", "sqlalchemy", "onnxruntime", "torch", "structlog"]))
from cotext.cli.main import main
for arguments in (["--help"], ["eval", "--help"], ["train", "--help"], ["models", "list"]):
    main(arguments, standalone_mode=False)
"""
    assert "bert-base-uncased" in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["run", "boundary"], {"models_dir": "no-models-here"}, "is missing. Run: cotext models build"),
        (["run", "boundary"], {"precision": "int4"}, "COTEXT_PRECISION=int4"),
        (["run", "gateway"], {}, "COTEXT_UPSTREAMS__BOUNDARY"),
        (["serve", "--host", "0.0.0.0"], {}, "no key is set. Set COTEXT_API_KEYS"),
        (["run", "boundary", "--host", "0.0.0.0"], {}, "Set COTEXT_SERVICE_KEYS"),
        (["serve", "boundary"], {"boundary_weights": "no-weights-here"}, "boundary did not start"),
    ],
)
def test_a_process_that_cannot_start_says_why(arguments, settings, message):
    done = cotext(*arguments, "--port", free_port(), **settings)
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in cotext("serve", "--port", port).stderr


def test_with_no_server_a_command_says_how_to_start_one():
    done = cotext("segment", "-", stdin="Rain fell.", url=f"http://127.0.0.1:{free_port()}")
    assert (done.returncode, "cotext serve" in done.stderr) == (2, True)


def test_telemetry_is_off_before_the_runtime_loads():
    script = (
        "import os, sys, cotext.inference; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], env={}, text=True).split() == ["1", "False"]
