"""Taking out what we added, and nothing else."""

import sys
from pathlib import Path

from hookkit.agents.claude.registration import SETTINGS_FILES, registrations
from hookkit.core.call import MANAGED
from hookkit.policy import LOCK_FILE, POLICY_FILE
from hookkit.system.state import read_json
from scaffold.errors import UserError
from scaffold.git import require_checked_out
from scaffold.install import settings
from scaffold.install.file_merge import plan_removals
from scaffold.install.installation import Installation, find_root
from scaffold.install.journal import carry_out, exclusive
from scaffold.install.manifest import MANIFEST, Manifest
from scaffold.install.plan import Plan
from scaffold.install.settings import NOTHING
from scaffold.repo import find_repo, require_repo
from scaffold.settings.handlers import LAUNCHER, our_entries
from scaffold.summaries import changes as report
from scaffold.template.revision import BUNDLE, file_hash, read_tree
from scaffold.terminal import print_warning, say


def uninstall(folder: Path, *, confirmed: bool, dry_run: bool) -> None:
    root = find_root(folder)
    with exclusive(root, dry_run=dry_run) as resumed:
        if resumed and not find_repo(root):
            say("Completed an uninstall that was interrupted.")
            return
        plan = _plan(Installation(require_repo(root)))
        if dry_run:
            report.print_preview(plan)
        else:
            report.print_changes(plan.changes)
            if not (confirmed or _confirm()):
                say("Nothing was changed.")
                return
            carry_out(plan)
            say(f"Removed claude-hooks from {root}", "bold")
    for warning in [*report.backup_notes(plan), *plan.warnings]:
        print_warning(warning)
    kept = [name for name in (POLICY_FILE, ".claude/logs") if (root / name).exists()]
    if kept and not dry_run:
        say(f"Yours, and still there: {', '.join(kept)}")


def _confirm() -> bool:
    if not sys.stdin.isatty():
        raise UserError("There is no terminal to confirm in, so nothing was changed. Pass --yes.")
    import questionary

    return bool(questionary.confirm("Make these changes?", default=False).unsafe_ask())


def _plan(installed: Installation) -> Plan:
    repo, baseline = installed.repo, installed.baseline
    plan = Plan(repo.root)
    records = settings.records_of(repo.answers, installed.manifest)
    places = settings.live_places(repo.root, [*repo.packages, *records])
    for package in places:
        settings.plan_settings(plan, package, NOTHING, records.get(package))

    names = baseline.names
    require_checked_out(repo.root, [name for name in names if not (repo.root / name).exists()])
    if installed.pristine is None:  # with no list of our files, all that is there is backed up
        names |= read_tree(repo.root, MANAGED).keys() - {MANIFEST, BUNDLE}
    kept = {}
    if users := _users_of_the_runtime(repo.root, places):
        hashes = baseline.earlier | baseline.hashes
        kept = {name: hashes.get(name, "") for name in sorted(names) if _is_runtime(name)}
        plan.warnings.append(
            f"Kept the launcher and hookkit/ in {MANAGED}, because your own hooks need them: "
            f"{report.some(users)}. Delete that folder when they are gone."
        )
    else:
        _plan_starters(plan, installed)
    plan_removals(plan, baseline, names - kept.keys())
    plan.put(BUNDLE, None)
    plan.put(MANIFEST, Manifest(files=kept).encode() if kept else None)
    plan.put(repo.answers_file, None)
    return plan


def _plan_starters(plan: Plan, installed: Installation) -> None:
    """Those that nobody has edited."""
    starters = (installed.pristine or Manifest()).starters | installed.manifest.starters
    for name, pristine_hash in starters.items():
        if (data := plan.read(name)) and file_hash(data) == pristine_hash:
            plan.put(name, None)
            if name == POLICY_FILE:
                plan.put(LOCK_FILE, None)


def _users_of_the_runtime(root: Path, places: list[str]) -> list[str]:
    users = {
        script.parent.name
        for script in root.glob(".claude/hooks/*/hook.py")
        if b"hookkit" in script.read_bytes()
    }
    for path in (root / place / name for place in places for name in SETTINGS_FILES):
        found = read_json(str(path))
        ours = [entry.handler for entry in our_entries(found)]
        users.update(
            handler.hook or handler.command
            for handler in registrations(found)
            if LAUNCHER in handler.command and handler.handler not in ours
        )
    return sorted(users)


def _is_runtime(name: str) -> bool:
    folder, slash, _ = name.removeprefix(f"{MANAGED}/").partition("/")
    return name.startswith(MANAGED) and (folder == "hookkit" or not slash)
