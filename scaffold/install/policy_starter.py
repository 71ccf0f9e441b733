"""A template's starter hooks.toml, once a repo has a file of its own."""

from hookkit.policy import POLICY_FILE
from hookkit.policy.loading import normalised, sets_nothing
from scaffold.install.plan import Plan
from scaffold.template.revision import file_hash


def follow_starter(plan: Plan, starter: bytes, recorded_hash: str) -> str:
    """Takes a fork's new policy, or reports it. Returns the hash to record."""
    found = plan.read(POLICY_FILE) or b""
    sets_any = not all(sets_nothing(normalised(text)) for text in (starter, found))
    if file_hash(starter) == recorded_hash or not sets_any:
        return recorded_hash
    if file_hash(found) in (recorded_hash, file_hash(starter)):
        plan.put(POLICY_FILE, starter)
    elif not sets_nothing(normalised(starter)):
        lines = normalised(starter).decode(errors="replace").splitlines()
        settings = "".join(f"\n  {line}" for line in lines if line.strip()[:1] not in ("", "#"))
        plan.warnings.append(
            f"The template's {POLICY_FILE} has changed, but this repo has edited its own, so the "
            f"change does not apply here. Copy it, or share it with `extends`. It sets:{settings}"
        )
    return file_hash(starter)
