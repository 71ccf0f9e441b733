"""The values for which Claude Code drops a whole settings file."""

from __future__ import annotations

from hookkit.system.fastjson import Json, as_object
from hookkit.system.hints import Any, Iterator

EVENTS_THAT_DROP_THE_FILE = ("PreToolUse", "PermissionRequest")
# Fields by kind. A dot leads into a table.
SETTINGS_FIELDS = {
    "table": """hooks env permissions statusLine enabledPlugins sandbox sandbox.network worktree
        sandbox.filesystem fileSuggestion modelOverrides skillOverrides spinnerVerbs pluginConfigs
        autoMode""",
    "list": "permissions.allow permissions.ask permissions.deny",
    "texts": """permissions.additionalDirectories enabledMcpjsonServers disabledMcpjsonServers
        availableModels allowedHttpHookUrls httpHookAllowedEnvVars sandbox.excludedCommands
        companyAnnouncements claudeMdExcludes""",
    "text": """permissions.defaultMode model apiKeyHelper outputStyle language $schema agent tui
        awsCredentialExport awsAuthRefresh gcpAuthRefresh otelHeadersHelper minimumVersion
        plansDirectory autoMemoryDirectory defaultShell autoUpdatesChannel statusLine.type
        statusLine.command permissions.disableBypassPermissionsMode""",
    "flag": """disableAllHooks includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled
        respectGitignore includeGitInstructions sandbox.enabled sandbox.autoAllowBashIfSandboxed
        sandbox.allowUnsandboxedCommands spinnerTipsEnabled syntaxHighlightingDisabled fastMode
        promptSuggestionEnabled showClearContextOnPlanAccept prefersReducedMotion verbose
        autoMemoryEnabled showThinkingSummaries showTurnDuration terminalProgressBarEnabled
        voiceEnabled""",
    "number": "feedbackSurveyRate",
    "seconds": "cleanupPeriodDays",  # that is, a number above 0
}
HANDLER_FIELDS = {
    "text": "type command shell onFailure if statusMessage url prompt model server tool",
    "texts": "args allowedEnvVars",
    "seconds": "timeout",
    "flag": "async asyncRewake once",
    "table": "headers input",
}
NEEDED_BY_TYPE = {
    "command": "command",
    "http": "url",
    "mcp_tool": "server tool",
    "prompt": "prompt",
    "agent": "prompt",
}
CHOICES = {
    "shell": "bash powershell",
    "onFailure": "continue block",
    "permissions.defaultMode": "default manual acceptEdits plan auto dontAsk bypassPermissions",
    "permissions.disableBypassPermissionsMode": "disable",
    "statusLine.type": "command",
    "defaultShell": "bash powershell",
    "autoUpdatesChannel": "latest stable rc",
    "tui": "default fullscreen",
}
_TYPES = {"table": dict, "list": list, "texts": list, "text": str, "flag": bool}


def rejected_fields(settings: Json) -> Iterator[str]:
    yield from _wrong(settings, SETTINGS_FIELDS)
    if "statusLine" in settings and {"type", "command"} - set(as_object(settings["statusLine"])):
        yield "statusLine"
    plugins = as_object(settings.get("enabledPlugins")).values()
    if any(value is None or type(value) in (int, float) for value in plugins):
        yield "enabledPlugins"
    for event in EVENTS_THAT_DROP_THE_FILE:
        groups = as_object(settings.get("hooks")).get(event, [])
        if not (isinstance(groups, list) and all(map(_is_group, groups))):
            yield f"hooks.{event}"


def _is_group(group: object) -> bool:
    handlers, matcher = as_object(group).get("hooks"), as_object(group).get("matcher", "")
    return (
        isinstance(matcher, str) and isinstance(handlers, list) and all(map(_is_handler, handlers))
    )


def _is_handler(handler: object) -> bool:
    fields = as_object(handler)
    needed = NEEDED_BY_TYPE.get(str(fields.get("type")), "").split()
    is_whole = bool(needed) and all(str(fields.get(name, "")).strip() for name in needed)
    return is_whole and not any(_wrong(fields, HANDLER_FIELDS))


def _wrong(table: Json, fields: dict[str, str]) -> Iterator[str]:
    for kind, names in fields.items():
        for name in names.split():
            outer, _, key = name.rpartition(".")
            holder = as_object(table.get(outer)) if outer else table
            if key in holder and not _fits(name, kind, holder[key]):
                yield name


def _fits(name: str, kind: str, value: Any) -> bool:
    if name in CHOICES:
        return value in CHOICES[name].split()
    if kind not in _TYPES:
        return type(value) in (int, float) and (kind == "number" or value > 0)
    if kind == "texts":
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return isinstance(value, _TYPES[kind])
