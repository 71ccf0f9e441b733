"""The outcome of `verify`, for a terminal."""

from collections import Counter

from scaffold.terminal import print_table, say
from scaffold.verify.verification import Status, Verification


def show(outcome: Verification) -> None:
    say(f"Claude Code {outcome.client_version} ({outcome.client})\n")
    rows = [(result.hook, result.status, result.detail) for result in outcome.hooks]
    print_table(["Hook", "Result", "Canary, or likely cause"], rows)
    say()
    if outcome.harmless_call_problem:
        say(f"A harmless `echo` did not go well: {outcome.harmless_call_problem}", "red")
    else:
        say(f"The hooks add {outcome.added_ms_per_call:.0f} ms to a harmless Bash call.")
    if outcome.other_handlers:
        say(f"Other handlers, not run: {outcome.other_handlers}. `claude-hooks doctor` reads them.")
    counts = Counter(result.status for result in outcome.hooks)
    totals = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
    say(f"{totals or 'No hook is on'}.", "green" if outcome.ok else "red")
