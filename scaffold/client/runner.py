"""Handing a job to the worker, in its namespaces."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import scaffold
from scaffold.client.isolation import unshare_command
from scaffold.client.job import Job
from scaffold.client.outcome import Run
from scaffold.client.script import Step
from scaffold.errors import UserError


@dataclass(frozen=True)
class Client:
    executable: Path
    home: Path  # a scratch folder. What one run leaves there, the next one finds
    isolated: bool = True  # in a network namespace

    def play(self, project: Path, steps: Sequence[Step] = (), **options: Any) -> Run:
        """The options are the other fields of a `Job`."""
        self.home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="client-", ignore_cleanup_errors=True) as scratch:
            job = Job(**vars(self), scratch=Path(scratch), project=project, steps=steps, **options)
            return _hand_to_worker(job)


def _hand_to_worker(job: Job) -> Run:
    wrapper = unshare_command(own_pids=job.own_pids, uid=job.uid) if job.isolated else []
    # Without `site`, the worker starts sooner, and it needs only the standard library.
    argv = [*wrapper, sys.executable, "-P", "-S", "-m", "scaffold.client.worker"]
    env = os.environ | {"PYTHONPATH": str(Path(scaffold.__file__).parents[1])}
    worker = subprocess.run(argv, input=pickle.dumps(job), env=env, capture_output=True)
    if worker.returncode:
        cause = worker.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(f"{job.argv[0]} could not be started ({cause}). Check that it runs.")
    run: Run = pickle.loads(worker.stdout)
    return run
