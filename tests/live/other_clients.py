"""Plays a script to the real Codex, Copilot CLI or Gemini CLI, with no network and no login.

`play` starts this module again inside new namespaces, where the model runs beside the client.
"""

import json
import os
import pickle
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from scaffold.client.isolation import raise_loopback, unshare_command
from tests.live.other_models import OtherModel

KEY = "made-up-key-for-the-scripted-model"


@dataclass
class Played:
    output: str
    told: str  # the last request to the model, which holds the whole conversation

    def model_saw(self, text):
        return json.dumps(text)[1:-1] in self.told


def play(executable, sandbox, steps, *, prompt="Begin.", model=None, cache=None):
    """`cache` spares Copilot from unpacking itself for each run."""
    folders = [Path(sys.executable).parent, Path(shutil.which("node")).parent, os.defpath]
    scratch = sandbox.home.parent / "tmp"
    scratch.mkdir(exist_ok=True)
    env = {name: text for name, text in sandbox.env.items() if name.startswith("CLAUDE_HOOKS_")}
    env |= {"PATH": os.pathsep.join(map(str, folders)), "SHELL": "/bin/bash", "LANG": "C.UTF-8"}
    env |= {"HOME": str(sandbox.home), "TMPDIR": str(scratch), "GIT_CONFIG_NOSYSTEM": "1"}
    env |= {"XDG_CACHE_HOME": str(cache)} if cache else {}
    job = (executable, sandbox.project, env, steps, prompt, model)
    argv = [*unshare_command(own_pids=True), sys.executable, "-m", __name__]
    checkout = Path(__file__).parents[2]
    worker = subprocess.run(argv, input=pickle.dumps(job), cwd=checkout, capture_output=True)
    assert worker.returncode == 0, worker.stderr.decode()
    return Played(*json.loads(worker.stdout))


def codex(project, url, model):
    config = f"""
        model_provider = "scripted"
        check_for_update_on_startup = false
        web_search = "disabled"
        analytics = {{ enabled = false }}
        features = {{ plugins = false, apps = false, daemon_auto_start = false }}
        model_providers.scripted = {{ name = "scripted", base_url = "{url}" }}
        projects.{json.dumps(str(project))}.trust_level = "trusted"
    """
    # The flag stands in for the dialog in which a person trusts each of this test's hooks.
    args = ["exec", "--dangerously-bypass-hook-trust", "--sandbox=workspace-write"]
    return [*args, "--model", model or "gpt-5.5"], {}, {".codex/config.toml": config}


def copilot(project, url, model):
    env = {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_MODEL": model or "gpt-5.5",
        "COPILOT_PROVIDER_BASE_URL": url,
        "COPILOT_PROVIDER_API_KEY": KEY,
    }
    files = {".copilot/config.json": json.dumps({"trustedFolders": [str(project)]})}
    return ["--allow-all-tools", "--stream=off", "--prompt"], env, files


def gemini(project, url, model):
    settings = {
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "security": {"auth": {"selectedType": "gemini-api-key"}},
    }
    files = {
        ".gemini/settings.json": json.dumps(settings),
        ".gemini/trustedFolders.json": json.dumps({str(project): "TRUST_FOLDER"}),
    }
    args = ["--approval-mode=yolo", "--model", model or "gemini-2.5-pro", "--prompt"]
    return args, {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url}, files


def perform(executable, project, env, steps, prompt, model_name):
    raise_loopback()
    model = OtherModel(steps)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    prepare = {"codex": codex, "copilot": copilot, "gemini": gemini}[executable.name]
    args, variables, files = prepare(project, model.url, model_name)
    for name, text in files.items():
        path = Path(env["HOME"], name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    output = Path(env["TMPDIR"], "output")
    with output.open("wb") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
        argv = [executable, *args, prompt]
        subprocess.run(argv, cwd=project, env=env | variables, timeout=120, check=False, **streams)
    bodies = [request.body for request in model.requests if request.body.get("tools")]
    return output.read_text(errors="replace"), json.dumps(bodies[-1:])


if __name__ == "__main__":
    json.dump(perform(*pickle.load(sys.stdin.buffer)), sys.stdout)
