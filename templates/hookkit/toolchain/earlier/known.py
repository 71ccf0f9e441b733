"""Tells a check's new failures from those that were seen without the changes."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.snapshots.moment import Moment
from hookkit.system.hints import Iterable, Sequence
from hookkit.system.state import Store
from hookkit.toolchain.earlier.span import Span
from hookkit.toolchain.edit import digest
from hookkit.toolchain.runner import Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.toolchain.earlier.failures import Failure

FORMAT_VERSION = 1
RUNS_KEPT = 40


class Failed:
    """A failed check. All its failures are new until they are shown to be old."""

    def __init__(self, outcome: Outcome, files: Sequence[str] = ()) -> None:
        from hookkit.toolchain.earlier.failures import failures_in

        self.outcome = outcome
        self.files = files
        self.all = self.new = failures_in(outcome)
        self.old: list[Failure] = []

    def excuse(self, seen: Iterable[str]) -> None:
        """Where equal failures have grown in number, none of them is known to be the old one."""
        from collections import Counter

        more = Counter(each.signature for each in self.all) - Counter(seen)
        self.old += [each for each in self.new if each.signature not in more]
        self.new = [each for each in self.new if each.signature in more]


class KnownFailures:
    """What each check was seen to fail with, by state of the project. All sessions share it."""

    def __init__(self, call: Call) -> None:
        self._store = Store(call.root, "known-failures")

    def recall(self, failed: Failed, span: Span) -> None:
        failed.excuse(self._store.read().get("runs", {}).get(_key(failed, span, span.then), ()))

    def find_out(self, failed: Failed, span: Span, deadline: float) -> None:
        """Runs the check on a copy of the earlier state. There, a timeout would prove nothing."""
        if failed.new and failed.outcome.timed_out_after is None:
            from hookkit.toolchain.earlier.rerun import failures_before

            if seen := failures_before(span, failed.outcome.tool, failed.files, deadline):
                failed.excuse(each.signature for each in seen)
                self._note(_key(failed, span, span.then), seen)

    def remember(self, failed: Failed, span: Span) -> None:
        """For a turn that begins where this one ends."""
        self._note(_key(failed, span, span.now), failed.all)

    def _note(self, key: str, seen: Sequence[Failure]) -> None:
        from collections import Counter

        with self._store as known:
            runs = known.get("runs", {})
            both = Counter(each.signature for each in seen)
            both |= Counter(runs.pop(key, ()))
            runs[key] = list(both.elements())
            known.update(v=FORMAT_VERSION, runs=dict(list(runs.items())[-RUNS_KEPT:]))

    def is_news(self, failed: Failed, failures: Sequence[Failure]) -> bool:
        """Whether the person has yet to hear of any of these. From now on they have."""
        names = {each.identity for each in failures if each.name} or {""}
        with self._store as known:
            told = known.setdefault("told", {}).setdefault(_check(failed.outcome), [])
            untold = names.difference(told)
            told += sorted(untold)
        return bool(untold)

    def forget_told(self, passed: Outcome) -> None:
        with self._store as known:
            known.get("told", {}).pop(_check(passed), None)


def _check(outcome: Outcome) -> str:
    return f"{outcome.tool.job.replace('related', 'test')} {outcome.tool.label}"


def _key(failed: Failed, span: Span, moment: Moment) -> str:
    return f"{span.state_of(moment)} {digest(f'{failed.outcome.tool.identity} {failed.files}')}"
