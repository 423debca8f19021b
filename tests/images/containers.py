"""Runs built images as a cluster would: each in its own network namespace, as its own user, on a read-only root.

buildah unpacks an image and bubblewrap runs it, so no engine has to be running. Needs root.
"""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path

import httpx
import psutil

from tests.servers import wait_for

HOST = "10.0.0.1"
PORT = 8080


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def ip(line):
    return output_of("ip", *line.split())


def make_bridge():
    """The bridge goes into this process's network namespace, and ends with it."""
    assert not ip("route"), "This needs a network namespace of its own. Run: make try-images"
    ip("link set lo up")
    ip("link add pods up type bridge")
    ip(f"address add {HOST}/24 dev pods")


class Container:
    def __init__(self, namespace, url, root, config, log_path):
        self.url, self.root = url, Path(root)
        self.variables = dict(line.split("=", 1) for line in config["Env"])
        self._namespace, self._config, self._log_path = namespace, config, log_path
        self._process = None

    def start(self, **settings):
        self.variables |= {f"COTEXT_{name.upper()}": str(value) for name, value in settings.items()}
        with self._log_path.open("a") as log:
            command = self._command(*self._config["Entrypoint"], *self._config["Cmd"])
            self._process = subprocess.Popen(command, stdout=log, stderr=log)

    def wait_until_ready(self):
        def is_ready():
            assert self._process.poll() is None, self.log()
            return httpx.get(f"{self.url}/health/ready").is_success

        wait_for(is_ready, seconds=300)

    def kill(self):
        if self._process and self._process.poll() is None:
            self.server().kill()
            self._process.wait()

    def server(self):
        return psutil.Process(self._process.pid).children(recursive=True)[-1]

    def run(self, *command):
        return subprocess.run(self._command(*command), capture_output=True, text=True)

    def log(self):
        return self._log_path.read_text()

    def _command(self, *command):
        user, group = self._config["User"].split(":")
        variables = [word for variable in self.variables.items() for word in ("--setenv", *variable)]
        return [
            *("ip", "netns", "exec", self._namespace),
            *("bwrap", "--die-with-parent", "--unshare-pid", "--chdir", "/", "--clearenv", *variables),
            *("--ro-bind", self.root, "/", "--dev", "/dev", "--proc", "/proc", "--perms", "1777", "--tmpfs", "/tmp"),
            *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"),
            *("setpriv", "--reuid", user, "--regid", group, "--clear-groups", "--inh-caps", "-all", *command),
        ]


@contextmanager
def container(name, number, folder):
    """`number` is the last part of its address."""
    address, namespace = f"10.0.0.{number}", f"cotext-{name}-{os.getpid()}"
    with ExitStack() as stack:
        unpacked = output_of("buildah", "from", "--quiet", *_image(name))
        stack.callback(output_of, "buildah", "rm", unpacked)
        ip(f"netns add {namespace}")
        stack.callback(ip, f"netns delete {namespace}")
        ip(f"link add pod{number} master pods up type veth peer eth0 netns {namespace}")
        for line in ("link set lo up", "link set eth0 up", f"address add {address}/24 dev eth0"):
            ip(f"-netns {namespace} {line}")
        config = json.loads(output_of("buildah", "inspect", unpacked))["OCIv1"]["config"]
        root = output_of("buildah", "mount", unpacked)
        running = Container(namespace, f"http://{address}:{PORT}", root, config, folder / f"{name}.log")
        stack.callback(running.kill)
        yield running


def _image(name):
    """Podman and buildah share their images. Docker's are copied."""
    image = f"{os.environ.get('REGISTRY', 'cotext')}/{name}:{version('cotext')}"
    return [f"docker-daemon:{image}"] if os.environ.get("ENGINE", "docker") == "docker" else ["--pull-never", image]
