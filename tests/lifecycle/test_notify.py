import pytest

from hookkit.hooks.notify.desktops import APPLESCRIPT, POWERSHELL, alert_command

TRICKY = "-e \"quoted\" 'single' $(touch canary) <b>&\\n é"
RECORD = 'printf "%s\\n" "$@" >alert'


def notify(sandbox, message=TRICKY):
    return sandbox.fire("notify", "Notification", notification_type="idle_prompt", message=message)


def alert(sandbox):
    return (sandbox.project / "alert").read_text().splitlines()


def test_linux_gets_the_text_as_arguments_with_markup_escaped(sandbox, fake_program):
    fake_program("notify-send", RECORD)
    assert notify(sandbox).silent
    body = "-e \"quoted\" 'single' $(touch canary) &lt;b&gt;&amp;\\\\n é"
    assert alert(sandbox)[-3:] == ["--", "Claude Code: my project", body]
    assert not (sandbox.project / "canary").exists()


def test_wsl_gets_the_text_in_variables_that_cross_to_windows(sandbox, fake_program):
    fake_program("powershell.exe", 'printf "%s\\n" "$WSLENV" "$CLAUDE_ALERT_MESSAGE" "$4" >alert')
    sandbox.env.update(WSL_DISTRO_NAME="Debian", WSLENV="OWN/p")
    assert notify(sandbox).silent
    assert alert(sandbox) == ["OWN/p:CLAUDE_ALERT_TITLE:CLAUDE_ALERT_MESSAGE", TRICKY, POWERSHELL]


def test_macos_gets_the_text_after_a_constant_script():
    argv, _ = alert_command("darwin", "Title", TRICKY)
    assert argv == ["osascript", "-e", APPLESCRIPT, "--", "Title", TRICKY]


def test_control_characters_and_secrets_stay_off_the_screen(sandbox, fake_program):
    fake_program("notify-send", RECORD)
    notify(sandbox, "Run\0\x1b[2J\nTOKEN=hunter2 make?")
    assert alert(sandbox)[-1] == "Run  [2J TOKEN=[redacted] make?"


@pytest.mark.parametrize("command", [["no-such-notifier"], ["false"]])
def test_a_notifier_that_does_not_work_is_reported_once(sandbox, command):
    sandbox.set_policy({"notify": {"command": command}})
    assert command[0] in notify(sandbox).notice
    assert notify(sandbox).silent
