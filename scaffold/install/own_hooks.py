"""Registering the team's own hooks in the packages, with no render and no network."""

from dataclasses import replace

from scaffold.install import settings
from scaffold.install.journal import carry_out
from scaffold.install.manifest import MANIFEST, read_manifest
from scaffold.install.plan import Plan
from scaffold.install.settings import Wanted
from scaffold.repo import SETTINGS, Repo
from scaffold.settings.handlers import for_package, our_entries, own_entries


def copy_own_hooks(repo: Repo) -> None:
    """Call it inside `exclusive`."""
    plan, manifest = Plan(repo.root), read_manifest(repo.root)
    records, own = dict(manifest.packages), own_entries(plan.settings(SETTINGS).data)
    for package in settings.live_places(repo.root, repo.packages):
        if record := records.get(package):
            managed = our_entries(plan.settings(settings.settings_name(package)).data)
            wanted = Wanted(managed, record["deny_rules"], [for_package(e, package) for e in own])
            records[package] = settings.plan_settings(plan, package, wanted, record)
    if records != manifest.packages:
        plan.put(MANIFEST, replace(manifest, packages=records).encode())
    carry_out(plan)
