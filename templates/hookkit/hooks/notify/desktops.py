"""How each desktop shows an alert. The scripts are constant: the text travels beside them."""

from __future__ import annotations

import os

APPLESCRIPT = """on run argv
display notification (item 2 of argv) with title (item 1 of argv)
end run"""

# Windows shows a toast only for a registered application, so this one borrows PowerShell's id.
POWERSHELL = "; ".join(
    (
        "$toasts = [Windows.UI.Notifications.ToastNotificationManager, "
        "Windows.UI.Notifications, ContentType = WindowsRuntime]",
        "$xml = $toasts::GetTemplateContent('ToastText02')",
        "$lines = $xml.GetElementsByTagName('text')",
        "$null = $lines.Item(0).AppendChild($xml.CreateTextNode($env:CLAUDE_ALERT_TITLE))",
        "$null = $lines.Item(1).AppendChild($xml.CreateTextNode($env:CLAUDE_ALERT_MESSAGE))",
        r"$id = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe'",
        "$toast = [Windows.UI.Notifications.ToastNotification]::new($xml)",
        "$toasts::CreateToastNotifier($id).Show($toast)",
    )
)
# notify-send expands backslash escapes in the body, and the desktop reads it as markup.
_BODY_ESCAPES = str.maketrans({"\\": "\\\\", "&": "&amp;", "<": "&lt;", ">": "&gt;"})


def alert_command(platform: str, title: str, message: str) -> tuple[list[str], dict[str, str]]:
    """The program to run, and the variables to add to its environment."""
    if platform == "darwin":
        return ["osascript", "-e", APPLESCRIPT, "--", title, message], {}
    if platform == "win32" or "WSL_DISTRO_NAME" in os.environ:
        texts = {"CLAUDE_ALERT_TITLE": title, "CLAUDE_ALERT_MESSAGE": message}
        shared_with_windows = ":".join(filter(None, [os.environ.get("WSLENV"), *texts]))
        argv = ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", POWERSHELL]
        return argv, {**texts, "WSLENV": shared_with_windows}
    body = message.translate(_BODY_ESCAPES)
    return ["notify-send", "--app-name=Claude Code", "--", title, body], {}
