import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def is_healthy(url):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n *CMD (.*)", DOCKERFILE)[1])
    port = {"GRADIO_SERVER_PORT": url.rstrip("/").rpartition(":")[2]}
    return subprocess.run([sys.executable, *arguments], env=os.environ | port, check=False).returncode == 0


def test_the_health_check_passes_on_the_app(app_url):
    assert is_healthy(app_url)


@pytest.mark.parametrize(("status", "passes"), [(401, True), (500, False)])
def test_the_health_check_tells_a_login_from_a_failure(stand_in, status, passes):
    assert is_healthy(stand_in(lambda *_: (status, {}))) is passes


def test_all_that_is_copied_exists_and_is_sent_to_the_builder():
    copied = {name for line in re.findall(r"(?m)^COPY ([^-].*) ", DOCKERFILE) for name in line.split()}
    assert copied == set(re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text()))
    assert all((ROOT / name).exists() for name in copied)
