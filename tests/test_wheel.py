"""The wheel, installed where the checkout cannot help it."""

import json
import subprocess
import sys

import pytest

from organizer import __version__

pytestmark = pytest.mark.wheel


def test_the_wheel_installs_and_organizes_its_demo(tmp_path, pytestconfig):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    source, scripts = pytestconfig.rootpath, tmp_path / "env/bin"
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", source)
    run(sys.executable, "-m", "venv", "env")
    run(
        scripts / "pip",
        "install",
        "--quiet",
        "--no-compile",
        "-c",
        source / "constraints.txt",
        *tmp_path.glob("*.whl"),
    )
    (package,) = tmp_path.glob("env/lib/*/site-packages/organizer")
    assert run(scripts / "docorg", "--version") == f"docorg {__version__}\n"
    assert (package / "tui/docorg.tcss").is_file()
    plan = json.loads(run(scripts / "docorg", "plan", package / "demo", "--json", "--stemmer", "lovins"))
    placed = sum(len(folder["files"]) for folder in plan["folders"])
    assert placed + len(plan["left"]) == sum(path.is_file() for path in (source / "assets/demo").iterdir())
    assert placed > 9 * len(plan["left"])
    run(scripts / "python", "-c", "import onnxruntime, tokenizers, huggingface_hub")
    refused = subprocess.run(
        [scripts / "docorg", "plan", package / "demo", "--scheduler", "tcp://127.0.0.1:1"],
        capture_output=True,
        text=True,
    )
    assert (refused.returncode, "pip install" in refused.stderr) == (1, True)
