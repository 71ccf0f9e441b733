"""The plan that takes a repo to a template and a set of answers. `init` starts from nothing."""

from dataclasses import replace
from pathlib import PurePosixPath

from scaffold.git import require_checked_out
from scaffold.install.answers import encode_answers
from scaffold.install.baseline import Baseline
from scaffold.install.file_merge import OnConflict, plan_files, plan_removals
from scaffold.install.manifest import MANIFEST, PRETTIER_CONFIG, Manifest, read_manifest
from scaffold.install.plan import Plan
from scaffold.install.settings import (
    NOTHING,
    ROOT,
    Wanted,
    allowed_paths,
    as_answers,
    live_places,
    plan_settings,
    records_of,
)
from scaffold.repo import SETTINGS, Repo
from scaffold.settings.file import read_settings
from scaffold.settings.layout import indent_of
from scaffold.template.catalogue import load_yaml
from scaffold.template.render import Answers, Render, render
from scaffold.template.revision import BUNDLE, Files, Template, file_hash


def plan_sync(
    repo: Repo, template: Template, choices: Answers, baseline: Baseline, on_conflict: OnConflict
) -> tuple[Plan, Answers]:
    """Scripts come before the settings that start them, and go only after those."""
    plan, previous = Plan(repo.root), read_manifest(repo.root)
    indent = indent_of(read_settings(repo.root / SETTINGS).text)
    pristine = render(template, {**choices, "settings_indent": indent}, repo.answers_file)
    answers = load_yaml(pristine.answers_text) | {"_src_path": template.source}
    if template.commit:
        answers["_commit"] = template.commit
    manifest = Manifest.of(template, pristine, answers)

    if not repo.answers:
        for name in manifest.starters:
            _start_file(plan, name, pristine.files[name])
    files = {name: pristine.files[name] for name in manifest.files}
    places = live_places(repo.root, answers["packages"])
    files |= _prettier_configs(plan, baseline, pristine, answers, places[1:])
    plan_files(plan, baseline, files, on_conflict)

    records = records_of(repo.answers, previous)
    allowed = allowed_paths(repo.root)
    for package in places:
        wanted = Wanted.at(package, pristine.settings, allowed)
        records[package] = plan_settings(plan, package, wanted, records.get(package))
    for package in sorted({*repo.packages, *previous.packages} - {*answers["packages"]}):
        record = records.pop(package, None)
        if package in live_places(repo.root, [*places, package]):
            plan_settings(plan, package, NOTHING, record)
    answers |= as_answers(records.pop(ROOT))

    plan_removals(plan, baseline, baseline.names - files.keys())
    _plan_bundle(plan, repo, template)
    hashes = {name: file_hash(data) for name, data in sorted(files.items())}
    manifest = replace(
        manifest,
        files=hashes,
        starters=manifest.starters | previous.starters,
        packages=dict(sorted(records.items())),
    )
    if manifest != previous:
        plan.put(MANIFEST, manifest.encode())
    if answers != repo.answers:
        plan.put(repo.answers_file, encode_answers(answers, pristine.answers_text))
    require_checked_out(repo.root, [c.name for c in plan.changes if c.before is None])
    return plan, answers


def _start_file(plan: Plan, name: str, data: bytes) -> None:
    if not (plan.root / name).is_symlink() and plan.read(name) is None:
        plan.put(name, data)


def _prettier_configs(
    plan: Plan, baseline: Baseline, pristine: Render, answers: Answers, packages: list[str]
) -> Files:
    """Prettier would restyle the packages' settings too."""
    if "javascript" not in answers["stacks"] or PRETTIER_CONFIG not in pristine.files:
        return {}
    config = pristine.files[PRETTIER_CONFIG]
    names = (str(PurePosixPath(package, PRETTIER_CONFIG)) for package in packages)
    return {n: config for n in names if n in baseline.names or plan.read(n) in (None, config)}


def _plan_bundle(plan: Plan, repo: Repo, template: Template) -> None:
    if template.source != BUNDLE:
        plan.put(BUNDLE, None)
    elif template.commit != repo.answers.get("_commit") or not (repo.root / BUNDLE).exists():
        from scaffold.template.packaged import make_bundle

        plan.put(BUNDLE, make_bundle(template))
