"""A real Kubernetes control plane on loopback. It has no kubelet: pods are admitted and scheduled, and never run."""

import json
import secrets
import ssl
from contextlib import ExitStack, contextmanager

import httpx

from tests.deploy.programs import run, running
from tests.servers import free_port, wait_for

_CONTROLLERS = "deployment,replicaset,statefulset,horizontalpodautoscaling,disruption,serviceaccount"


class ControlPlane:
    def __init__(self, folder):
        self._folder = folder
        self._config = folder / "kubeconfig"

    def kubectl(self, *arguments, manifest=None):
        options = [f"--kubeconfig={self._config}", f"--cache-dir={self._folder / 'cache'}", "--warnings-as-errors"]
        return run("kubectl", *options, *arguments, input=manifest and json.dumps(manifest))

    def get(self, kind):
        return json.loads(self.kubectl("get", kind, "--namespace=cotext", "--output=json"))["items"]

    @contextmanager
    def serving(self):
        folder, token, port = self._folder, secrets.token_hex(), free_port()
        url, store, peer = f"https://127.0.0.1:{port}", *(f"http://127.0.0.1:{free_port()}" for _ in range(2))
        certificate = folder / "apiserver.crt"
        (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
        run("openssl", "ecparam", "-name", "prime256v1", "-genkey", "-noout", "-out", folder / "accounts.key")
        config = {
            "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": str(certificate)}}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        self._config.write_text(json.dumps(config))
        etcd = {
            "data-dir": folder / "etcd",
            "listen-client-urls": store,
            "advertise-client-urls": store,
            "listen-peer-urls": peer,
            "unsafe-no-fsync": "true",
        }
        server = {
            "etcd-servers": store,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": port,
            "cert-dir": folder,
            "token-auth-file": folder / "tokens",
            "authorization-mode": "RBAC",
            "service-account-issuer": url,
            "service-account-key-file": folder / "accounts.key",
            "service-account-signing-key-file": folder / "accounts.key",
            "service-cluster-ip-range": "10.96.0.0/16",
            "endpoint-reconciler-type": "none",
            # No kubelet will report that a node is ready.
            "disable-admission-plugins": "TaintNodesByCondition",
        }

        def is_ready():
            assert process.poll() is None, (folder / "kube-apiserver.log").read_text()
            if not (folder / "apiserver.key").exists():
                return False
            trust = ssl.create_default_context(cafile=certificate)
            return httpx.get(f"{url}/readyz", headers={"authorization": f"Bearer {token}"}, verify=trust).is_success

        with running("etcd", etcd, folder), running("kube-apiserver", server, folder) as process:
            wait_for(is_ready)
            yield self

    @contextmanager
    def controlling(self):
        flags = {"kubeconfig": self._config, "secure-port": 0, "leader-elect": "false"}
        controllers = {"controllers": _CONTROLLERS, "flex-volume-plugin-dir": self._folder / "plugins"}
        with ExitStack() as stack:
            stack.enter_context(running("kube-controller-manager", flags | controllers, self._folder))
            stack.enter_context(running("kube-scheduler", flags, self._folder))
            yield
