"""Plays scripted tool calls to the real Claude Code, with no account, key or network.

`runner.Client.play` starts `worker`, in a network namespace where `isolation` can make one.
The worker serves the `script` from a loopback `model` and runs the client against it.
`outcome.Run` reads what happened.
"""
