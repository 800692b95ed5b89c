"""Installs the packages as a user would, and runs the command that they give."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEMPLATE = ROOT / "examples/python/template.yaml"
PATIENCE = 300


@dataclass(frozen=True)
class Install:
    folder: Path
    command: Path
    environment: dict

    def run(self, *args, stdin="", **variables):
        return subprocess.run(
            [self.command, *args],
            env={**self.environment, **variables},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def output(self, *args, **variables):
        result = self.run(*args, **variables)
        assert result.returncode == 0, result.stderr
        return result.stdout

    @contextmanager
    def server(self, command, *args):
        argv = [self.command, command, "--port", "0", *args]
        with subprocess.Popen(argv, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
            try:
                url = next(word for word in process.stdout.readline().split() if word.startswith("http://"))
                yield process, url
            finally:
                process.terminate()

    def files(self):
        return {path: path.stat().st_mtime_ns for path in self.folder.rglob("*")}


def with_npm(folder, tarballs, *options):
    (folder / "package.json").write_text("{}")
    subprocess.run(["npm", "install", "--no-audit", "--no-fund", *options, *tarballs], cwd=folder, check=True)
    return Install(folder, folder / "node_modules/.bin/hotpart", _without_java(folder))


def with_pip(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    subprocess.run([sys.executable, "-m", "pip", "--python", folder, "install", "--quiet", requirement], check=True)
    return Install(folder, folder / "bin/hotpart", _without_java(folder))


def get(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=PATIENCE) as reply:
        return reply.read().decode()


def read_json(path):
    return json.loads(path.read_text())


def _without_java(folder):
    programs = folder / "path"
    programs.mkdir()
    (programs / "node").symlink_to(os.path.realpath(shutil.which("node")))
    return {
        "PATH": str(programs),
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
