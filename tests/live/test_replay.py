import json

from scaffold.client.script import Call, bash
from tests.support import run_cli


def test_replay_reads_what_the_client_wrote(play, make_sandbox):
    sandbox = make_sandbox("minimal")
    sandbox.write("src/.env", "CANARY=made-up\n")
    sandbox.write(".claude/settings.json", "{}")
    sandbox.commit_all()
    task = Call("Agent", {"description": "Look", "prompt": "errand", "run_in_background": False})
    read = Call("Read", {"file_path": str(sandbox.project / "src/.env")})
    # The removal is inside the project only for a reader that follows the working directory.
    steps = [bash("cd src"), bash("rm -rf ../build"), [bash("cat .env"), bash("ls")], task]
    play(sandbox, *steps, subagents={"errand": [read]})
    play(sandbox, bash("ls"), args=["--continue", "--fork-session"])
    done = run_cli("replay", "--json", cwd=sandbox.project, env={"HOME": str(sandbox.home)})
    outcome = json.loads(done.stdout)
    assert (outcome["transcripts"], outcome["calls"], outcome["torn_lines"]) == (3, 7, 0)
    assert [(stops["rule"], stops["calls"]) for stops in outcome["rules"]] == [("secrets.read", 2)]
