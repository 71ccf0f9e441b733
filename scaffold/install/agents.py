"""Our handlers in the settings of the other agents, which templates/agents describes."""

from collections.abc import Iterator

from scaffold.install import settings
from scaffold.install.manifest import Manifest
from scaffold.install.plan import Plan
from scaffold.install.settings import NO_RECORD, Wanted
from scaffold.repo import Repo
from scaffold.settings.file import Json, SettingsError, SettingsFile
from scaffold.settings.handlers import our_entries
from scaffold.template.catalogue import Catalogue, Entry


def plan_agents(plan: Plan, repo: Repo, wanted: dict[str, Json], catalogue: Catalogue) -> Json:
    """`wanted` has the pristine settings of each agent that stays. Returns what was found empty."""
    recorded, found_empty = repo.answers.get("_agents", {}), {}
    for name, agent in (Catalogue().agents | catalogue.agents).items():
        if name not in {*wanted, *recorded, *repo.agents}:
            continue
        file = _read(plan, agent)
        record = NO_RECORD | {"found_empty": recorded.get(name, {}).get("found_empty", [])}
        data, record = settings.merge(file, Wanted(our_entries(wanted.get(name, {})), []), record)
        plan.change(agent["file"], file.raw, data)
        found_empty[name] = record["found_empty"]
        if name in wanted and (data != file.raw or agent["file"] in plan.resolved):
            plan.notices.append(agent["notice"])
        elif data and data != file.raw and "removal_notice" in agent and b'"command"' in data:
            plan.notices.append(agent["removal_notice"])
    return found_empty


def agent_faults(repo: Repo, pristine: Manifest) -> Iterator[tuple[str, str, str]]:
    """The file, the kind of fault as `Status` names it, and the handler or the error."""
    for name, agent in Catalogue().agents.items():
        if name not in {*pristine.agents, *repo.answers.get("_agents", {})}:
            continue
        try:
            found = _read(Plan(repo.root), agent).data
        except SettingsError as error:
            yield agent["file"], "errors", str(error)
            continue
        wanted = Wanted(our_entries(pristine.agents.get(name, {})), [])
        for kind, handlers in settings.differences(found, wanted, NO_RECORD).items():
            yield from ((agent["file"], kind, handler) for handler in handlers)


def _read(plan: Plan, agent: Entry) -> SettingsFile:
    return plan.settings(agent["file"], comments=agent.get("comments", False))
