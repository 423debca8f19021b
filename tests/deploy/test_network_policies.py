"""Who may call whom. No network plugin runs here, so the policies are read by the rules that Kubernetes gives."""

from ipaddress import ip_address, ip_network
from itertools import permutations

from cotext.services import service_names
from tests.deploy.manifests import COMPONENTS, named, pods, render, selects
from tests.deploy.product import PROCESSES

# Not pods of this namespace: addresses outside the cluster, and the labels of another namespace.
INTERNET, INTRANET = ip_address("203.0.113.1"), ip_address("10.1.2.3")
STRANGER, KEDA = ({"kubernetes.io/metadata.name": name} for name in ["default", "keda"])


def is_peer(peer, other, labels):
    if block := peer.get("ipBlock"):
        inside = [
            other in ip_network(each) for each in [block["cidr"], *block["except"]] if other in (INTERNET, INTRANET)
        ]
        return inside[:1] == [True] and not any(inside[1:])
    if "namespaceSelector" in peer:
        namespace = {"kubernetes.io/metadata.name": "cotext"} if isinstance(other, str) else other
        return isinstance(namespace, dict) and selects(peer["namespaceSelector"], namespace)
    return isinstance(other, str) and selects(peer["podSelector"], labels[other])


def allows(objects, source, target, port):
    labels = {name: pod["metadata"]["labels"] for name, pod in pods(objects).items()}
    specs = [policy["spec"] for policy in named(objects, "NetworkPolicy").values()]

    def side(pod, direction, peers, other):
        if not isinstance(pod, str):
            return True
        own = [spec for spec in specs if direction in spec["policyTypes"] and selects(spec["podSelector"], labels[pod])]
        return not own or any(
            ("ports" not in rule or any(each["port"] == port for each in rule["ports"]))
            and (peers not in rule or any(is_peer(peer, other, labels) for peer in rule[peers]))
            for spec in own
            for rule in spec.get(direction.lower(), [])
        )

    return side(source, "Egress", "to", target) and side(target, "Ingress", "from", source)


def port_of(objects, pod):
    return pods(objects)[pod]["spec"]["containers"][0]["ports"][0]["containerPort"]


def test_pods_reach_what_they_need_and_nothing_else():
    objects = render("cpu", COMPONENTS)
    calls = {(a, b) for a, b in permutations(pods(objects), 2) if allows(objects, a, b, port_of(objects, b))}
    assert calls == {
        *(("gateway", service) for service in service_names()),
        *(("prometheus", process) for process in PROCESSES),
        ("grafana", "prometheus"),
        ("boundary", "postgres"),
        ("terminology", "postgres"),
    }


def test_other_namespaces_reach_only_the_gateway_and_keda_prometheus():
    objects = render("cpu", COMPONENTS)
    for caller, expected in [(STRANGER, {"gateway"}), (INTERNET, {"gateway"}), (KEDA, {"gateway", "prometheus"})]:
        assert {pod for pod in pods(objects) if allows(objects, caller, pod, port_of(objects, pod))} == expected


def leaving(objects, address, port):
    return {pod for pod in pods(objects) if allows(objects, pod, address, port)}


def test_no_text_can_leave_until_a_component_opens_a_way():
    assert leaving(render("cpu"), INTERNET, 443) == leaving(render("cpu"), INTERNET, 5432) == set()
    assert leaving(render("cpu", ("chat",)), INTERNET, 443) == {"corpus"}
    assert leaving(render("cpu", ("chat",)), INTRANET, 443) == set()
    assert leaving(render("cpu", ("tracing",)), STRANGER, 4318) == set(PROCESSES)


def test_without_the_postgres_component_a_database_outside_can_be_reached():
    assert leaving(render("cpu", ()), INTRANET, 5432) == {"boundary", "terminology"}
