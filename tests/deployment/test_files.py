"""The Dockerfiles, their requirements, Compose and k8s/ agree with the code and with each other."""

import re
import shutil
import subprocess
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from signloom.shared.core.settings import Settings

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SERVICES = sorted(PROJECT["entry-points"]["signloom.services"])
SERVERS = ["gateway", *SERVICES]
FOLDERS = ["gateway", "docker/full", *(f"services/{name}" for name in SERVICES)]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
modules = cache(packages_distributions)


def names(lines):
    written = (line.partition("#")[0].strip() for line in lines)
    return {canonicalize_name(Requirement(text).name) for text in written if text}


def listed(folder):
    """An image's requirements, less those that stand in for a package's own dependencies."""
    texts = [(ROOT / path / "requirements.txt").read_text() for path in ("docker", folder)]
    return names(line for text in texts for line in text.splitlines() if "# for " not in line)


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_dockerfiles_differ_only_by_name(folder):
    served = Path(folder).name.replace("full", "gateway")
    model = (ROOT / "gateway/Dockerfile").read_text()
    expected = model.replace("gateway/", f"{folder}/").replace('"gateway"', f'"{served}"')
    assert (ROOT / folder / "Dockerfile").read_text() == expected


@pytest.mark.parametrize("folder", FOLDERS)
def test_requirements_are_the_projects_own_and_pinned(folder):
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    assert listed(folder) <= names([*PROJECT["dependencies"], *extras]) & listed("docker/full")
    assert listed(folder) <= names((ROOT / "constraints.txt").read_text().splitlines())


def test_the_full_image_has_every_dependency_but_the_dsgs_entries():
    extras = PROJECT["optional-dependencies"]
    wanted = [line for extra in ("nmt", "ops", "sign2text", "text2text") for line in extras[extra]]
    assert names([*PROJECT["dependencies"], *wanted]) - listed("docker/full") == {"signloom", "signwriting"}


def test_the_full_image_has_what_stands_in_for_a_packages_own_dependencies():
    full = set((ROOT / "docker/full/requirements.txt").read_text().splitlines())
    for folder in FOLDERS:
        lines = (ROOT / folder / "requirements.txt").read_text().splitlines()
        assert {line for line in lines if "# for " in line} <= full


def installed_with(wanted):
    """These packages and all that they need, but for those that come alone."""
    found, waiting = set(), set(wanted)
    while waiting:
        found.add(name := waiting.pop())
        needs = map(Requirement, [] if name in ("mediapipe", "pose-format") else requires(name) or [])
        waiting |= {
            canonicalize_name(need.name) for need in needs if not need.marker or need.marker.evaluate()
        }
        waiting -= found
    return found


@pytest.mark.parametrize("name", SERVERS)
def test_each_image_has_the_packages_that_its_server_imports(name):
    folder = name if name == "gateway" else f"services/{name}"
    texts = [(ROOT / path / "requirements.txt").read_text() for path in ("docker", folder)]
    present = installed_with(names("\n".join(texts).splitlines())) | {"signloom"}
    absent = [
        module for module, owners in modules().items() if present.isdisjoint(map(canonicalize_name, owners))
    ]
    hide = f"import sys; sys.modules.update(dict.fromkeys({absent} - sys.modules.keys()))"
    subprocess.run([sys.executable, "-c", f"{hide}; import signloom.{name}.app"], check=True)


def test_every_variable_is_a_setting():
    text = "".join(path.read_text() for path in [ROOT / "docker-compose.yml", *ROOT.glob("k8s/**/*.yaml")])
    used = {name.lower() for name in re.findall(r"(?<!\{)SIGNLOOM_([A-Z0-9_]+)", text)}
    assert {f"{name}_url" for name in SERVICES} <= used <= set(Settings.model_fields)


def test_compose_publishes_only_the_gateway_and_only_on_loopback():
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["gateway"]
    assert all(port.startswith("127.0.0.1:") for port in COMPOSE["gateway"]["ports"])
    assert sorted(COMPOSE["gateway"]["depends_on"]) == SERVICES
    assert all(service["read_only"] and service["cap_drop"] == ["ALL"] for service in COMPOSE.values())
    assert all((ROOT / service["build"]["dockerfile"]).is_file() for service in COMPOSE.values())
    assert all("healthcheck" in COMPOSE[name] for name in SERVERS)
    assert all(COMPOSE[name]["volumes"] == ["data:/data:ro"] for name in SERVICES)


@pytest.mark.parametrize("name", SERVERS)
def test_compose_has_the_memory_limits_of_the_manifests(name):
    manifest = (ROOT / "k8s/base/servers" / name / "kustomization.yaml").read_text()
    assert COMPOSE[name]["mem_limit"] == re.search(r"limits: .*memory: (\d+[GM])i", manifest)[1].lower()


@pytest.fixture(scope="module", params=["base", "gke"])
def objects(request):
    """By kind and name."""
    if not shutil.which("kubectl"):
        pytest.skip("kubectl is not installed")
    built = subprocess.check_output(["kubectl", "kustomize", ROOT / "k8s" / request.param])
    return {(item["kind"], item["metadata"]["name"]): item for item in yaml.safe_load_all(built)}


def pods(objects):
    workloads = (item for (kind, _), item in objects.items() if kind in ("Deployment", "Job"))
    return {
        item["metadata"]["name"].removeprefix("signloom-"): item["spec"]["template"] for item in workloads
    }


def selected(objects, labels):
    return {
        name for name, pod in pods(objects).items() if labels.items() <= pod["metadata"]["labels"].items()
    }


@pytest.mark.parametrize("name", SERVERS)
def test_each_server_is_reached_scaled_budgeted_and_drained(objects, name):
    full, pod = f"signloom-{name}", pods(objects)[name]["spec"]
    assert selected(objects, objects["Service", full]["spec"]["selector"]) == {name}
    assert selected(objects, objects["PodDisruptionBudget", full]["spec"]["selector"]["matchLabels"]) == {
        name
    }
    assert objects["HorizontalPodAutoscaler", full]["spec"]["scaleTargetRef"]["name"] == full
    (container,) = pod["containers"]
    assert full in container["image"]
    assert {"startupProbe", "readinessProbe", "livenessProbe"} <= set(container)
    variables = {}
    for source in container["envFrom"]:
        variables |= objects["ConfigMap", source["configMapRef"]["name"]]["data"]
    drain = int(variables["SIGNLOOM_DRAIN_DELAY_SECONDS"]) + int(variables["SIGNLOOM_DRAIN_SECONDS"])
    assert pod["terminationGracePeriodSeconds"] > drain
    assert pod["enableServiceLinks"] is False
    assert "SIGNLOOM_PUBLIC" not in variables
    assert ("SIGNLOOM_KEYS_FILE" in variables) == (name == "gateway")


def test_every_container_is_confined_and_only_the_job_writes_data(objects):
    for name, pod in pods(objects).items():
        assert pod["spec"]["securityContext"]["runAsNonRoot"]
        for container in pod["spec"]["containers"] + pod["spec"].get("initContainers", []):
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert all(
                set(container["resources"][part]) == {"cpu", "memory"} for part in ("requests", "limits")
            )
            written = {
                mount["name"] for mount in container.get("volumeMounts", []) if not mount.get("readOnly")
            }
            assert ("data" in written) == (name == "data")


def test_only_the_gateway_may_call_the_services(objects):
    callers = {name: set() for name in SERVICES}
    for policy in (item["spec"] for (kind, _), item in objects.items() if kind == "NetworkPolicy"):
        guarded = selected(objects, policy["podSelector"].get("matchLabels", {})) & set(SERVICES)
        for rule in policy.get("ingress", []):
            for name in guarded if {"port": 8080} in rule["ports"] else ():
                for peer in rule["from"]:
                    callers[name] |= selected(objects, peer["podSelector"]["matchLabels"])
    assert callers == {name: {"gateway"} for name in SERVICES}
    default = objects["NetworkPolicy", "signloom-default"]["spec"]
    assert (default["podSelector"], default["policyTypes"]) == ({}, ["Ingress", "Egress"])
