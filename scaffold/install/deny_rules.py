"""Lifting our deny rules for the paths that the policy allows."""

from dataclasses import replace

from scaffold.install import settings
from scaffold.install.answers import check_answers, encode_answers
from scaffold.install.manifest import MANIFEST, Manifest, read_manifest
from scaffold.install.plan import Plan
from scaffold.install.settings import ROOT, Wanted
from scaffold.repo import Repo
from scaffold.settings.file import Json, read_settings
from scaffold.settings.handlers import our_entries
from scaffold.template.partials import macros


def plan_deny_rules(repo: Repo) -> Plan:
    """Brings the deny rules in line with the policy, offline."""
    check_answers(repo)
    plan, manifest = Plan(repo.root), read_manifest(repo.root)
    records = settings.records_of(repo.answers, manifest)
    base, allowed = _base_settings(repo, manifest), settings.allowed_paths(repo.root)
    for package in settings.live_places(repo.root, repo.packages):
        if package in records:  # the others have no settings of ours yet
            handlers = our_entries(read_settings(repo.root / settings.settings_name(package)).data)
            wanted = Wanted(handlers, Wanted.at(package, base, allowed).rules)
            records[package] = settings.plan_settings(plan, package, wanted, records[package])
    answers = repo.answers | settings.as_answers(records.pop(ROOT))
    if records != manifest.packages:
        plan.put(MANIFEST, replace(manifest, packages=records).encode())
    if plan.changes and answers != repo.answers:
        plan.put(repo.answers_file, encode_answers(answers, plan.read(repo.answers_file) or b""))
    return plan


def _base_settings(repo: Repo, manifest: Manifest) -> Json:
    """After stock copier there is no manifest to go by, and a render might need the network."""
    if manifest.fits(repo.answers):
        return manifest.settings
    rules = macros("deny_rules").BASE_RULES if "guard" in repo.hooks else []
    return {"permissions": {"deny": rules}}
