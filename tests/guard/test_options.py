"""The option table, by what it changes in verdicts. The commands are judged, never run."""

import pytest

from hookkit.shell import option_table

PROTECTED = "paths.protected"
POLICY = {"paths": {"protect": ["config/production"]}}


def test_no_program_has_two_entries():
    names = "|".join(option_table._ENTRIES).split("|")
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("sort -o config/production/app.yml README.md", PROTECTED),
        ("sort -uo config/production/app.yml README.md", PROTECTED),
        ("sort README.md --output=config/production/app.yml", PROTECTED),
        ("sort -o /tmp/sorted config/production/app.yml", None),
        ("shuf -o config/production/app.yml README.md", PROTECTED),
        ("iconv -f latin1 -t utf8 -o config/production/app.yml README.md", PROTECTED),
        ("curl -sD config/production/headers localhost", PROTECTED),
        ("uniq README.md config/production/app.yml", PROTECTED),
        ("uniq -f 1 config/production/app.yml", None),
        ("uniq config/production/app.yml /tmp/out", None),
        ("tar xzf a.tgz -C config/production", PROTECTED),
        ("tar -x --directory=config/production -f a.tar", PROTECTED),
        ("tar xfC a.tar config/production", PROTECTED),
        ("cd config/production && tar xf /tmp/a.tar", PROTECTED),
        ("tar xf a.tar config/production/app.yml", PROTECTED),
        ("tar czf config/production/a.tgz docs", PROTECTED),
        ("tar xf a.tar -C .claude", "guardrails.change"),
        ("tar xf a.tar", None),
        ("tar xf a.tar -C build && rm -rf build", None),
        ("tar tf a.tar -C config/production", None),
        ("tar xOf a.tar config/production/app.yml", None),
        ("tar cfz /tmp/a.tgz -C config/production .", None),
        ("unzip -o a.zip -d config/production", PROTECTED),
        ("unzip -d config/production a.zip", PROTECTED),
        ("unzip a.zip -x '*.md' -d config/production", PROTECTED),
        ("unzip -l a.zip config/production/app.yml", None),
        ("unzip a.zip -d /tmp/out", None),
        ("sed -i '' 's/a/b/' config/production/app.yml", PROTECTED),
        ("sed -i '' -e 's/a/b/' .env", "secrets.write"),
        ("sed -i .bak 's/a/b/' .env", "secrets.write"),
        ("sed -e 's/a/b/' -i .env", "secrets.write"),
        ("sed -i.safe 's/a/b/' .env", "secrets.write"),
        ("sed -i '' 's/old/.env' README.md", None),
        ("sed -i .bak 's/x/.env' README.md", None),
        ("sed '' .env", "secrets.read"),
        ("perl -i.save -pe 's/a/b/' .env", "secrets.write"),
        ("jq -e .env package.json", None),
        ("jq -r --arg a b . .env", "secrets.read"),
        ("awk -f report.awk .env", "secrets.read"),
        ("rg -L TOKEN .env", "secrets.read"),
        ("grep -L TOKEN .env", None),
        ("grep --context 3 .env README.md", None),
        ("cut --delimiter = --fields 1 .env", None),
        ("tar czf .env.tgz .env", "secrets.copy"),
        ("pnpm exec -c 'git push -f'", "git.force-push"),
        ("pnpm -w exec rm -rf ~", "files.delete-root"),
        ("docker run --rm -m 1g -v .:/app tools git push -f", "git.force-push"),
        ("caffeinate -t 60 git push -f", "git.force-push"),
        ("uv run --with-requirements r.txt -m twine upload dist/a", "security.publish"),
        ("git -C . submodule foreach 'git push -f'", "git.force-push"),
        ("echo ~ | xargs -iX rm -rf X", "files.delete-root"),
    ],
)
def test_verdict(command, rule, rule_for):
    assert rule_for(command, policy=POLICY) == rule
