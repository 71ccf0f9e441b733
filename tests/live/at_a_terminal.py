"""Runs the client interactively until a file appears: at_a_terminal.py CLIENT FILE [ignored...]

Some events, such as Notification, never come in print mode. The driver starts this in the
client's place, so it has the driver's namespace, clean environment and scripted model.
"""

import json
import os
import sys
import time
from pathlib import Path

import pexpect

client, awaited = sys.argv[1], Path(sys.argv[2])
config = Path(os.environ["CLAUDE_CONFIG_DIR"], ".claude.json")
config.parent.mkdir(exist_ok=True)
answered_dialogs = {
    "hasCompletedOnboarding": True,
    "customApiKeyResponses": {"approved": [os.environ["ANTHROPIC_API_KEY"][-20:]]},
    "projects": {os.getcwd(): {"hasTrustDialogAccepted": True}},
}
config.write_text(json.dumps(answered_dialogs))
terminal = pexpect.spawn(client, ["--permission-mode=default", sys.stdin.read()])
terminal.logfile_read = sys.stdout.buffer
deadline = time.monotonic() + 40
while terminal.isalive() and not awaited.exists() and time.monotonic() < deadline:
    terminal.expect([pexpect.TIMEOUT, pexpect.EOF], timeout=0.2)
terminal.close(force=True)
