"""The portable packages, which have no runtime."""

import os

import installs
import pytest


@pytest.fixture(scope="module", params=["npm", "pip"])
def hotpart(request, packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("portable app ")
    if request.param == "pip":
        (wheel,) = packages.glob("portable/*.whl")
        return installs.with_pip(folder, wheel)
    # Without its runtime's tarball, npm would ask the registry for that package.
    install = installs.with_npm(folder, packages.glob("*.tgz"))
    (folder / "node_modules/@hotpart").rename(folder / "removed")
    return install


@pytest.fixture
def java():
    return {"PATH": os.environ["PATH"], "JAVA_HOME": os.environ.get("JAVA_HOME", ""), "HOTPART_CACHE": ""}


def test_it_runs_on_an_installed_java(hotpart, java):
    result = hotpart.run("check", "--load", installs.TEMPLATE, "--", "sh", "-c", "exit 7", **java)

    assert result.returncode == 7, result.stderr


def test_a_data_folder_is_refused_clearly(hotpart, java, tmp_path):
    result = hotpart.run("check", "--data", tmp_path / "data", "--", "true", **java)

    assert_refused(result, "Use the package for this platform")


def test_no_java_is_one_clear_message(hotpart):
    assert_refused(hotpart.run("serve"), "needs Java 17 or later, but java cannot be run")


@pytest.mark.parametrize("version", ["1.8.0_402", "11.0.22"])
def test_an_old_java_is_named(hotpart, tmp_path, version):
    java = tmp_path / "bin/java"
    java.parent.mkdir()
    java.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
    java.chmod(0o755)

    assert_refused(hotpart.run("serve", JAVA_HOME=str(tmp_path)), f"but {java} is version {version}.")


def test_a_wrong_home_is_named(hotpart, tmp_path):
    assert_refused(hotpart.run("serve", HOTPART_HOME=str(tmp_path)), f"There is no Hotpart in {tmp_path}.")


def assert_refused(result, reason):
    (message,) = result.stderr.splitlines()
    assert message.startswith("hotpart: ")
    assert reason in message
    assert result.returncode == 2
