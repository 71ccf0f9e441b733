# No tasks, migrations or extensions: stock copier never needs --trust.
_min_copier_version: "9.19.1"
_subdirectory: templates
_external_data:
  settings: .claude/settings.json

# An update also evaluates these with the old template's variables, so never rename one they use.
_exclude:
  - |-
    /.claude/hooks/managed/*/
    !/.claude/hooks/managed/hookkit/
    {% for id in hooks %}!/.claude/hooks/managed/{{ id | replace("-", "_") }}/
    {% endfor %}
  - /.claude/hooks/managed/*/*.yml
  - /partials
  - __pycache__

# The shape and order of a globbed !include vary, so always `| flatten` and sort it.
catalogue: {type: yaml, when: false, default: !include "templates/*/*/hook.yml"}
profiles: {type: yaml, when: false, default: !include "profiles/*.yml"}
stack_catalogue: {type: yaml, when: false, default: !include "profiles/stacks/*.yml"}

profile:
  type: str
  choices: "{{ profiles | flatten | sort(attribute='rank') | map(attribute='id') | list | to_json }}"
  default: standard
stacks:
  type: str
  multiselect: true
  choices: "{{ stack_catalogue | flatten | map(attribute='id') | sort | to_json }}"
  default: []
extra_hooks: {type: yaml, ask: false, default: []}
disabled_hooks: {type: yaml, ask: false, default: []}
timeouts: {type: yaml, ask: false, default: {}}

managed: {type: str, when: false, default: .claude/hooks/managed}
chosen_profile:
  type: json
  when: false
  default: "{{ profiles | flatten | selectattr('id', 'eq', profile) | first | to_json }}"
hooks:
  type: json
  when: false
  default: >-
    {{ catalogue | flatten | map(attribute='id') | select('in', chosen_profile.hooks + extra_hooks)
       | reject('in', disabled_hooks) | sort | to_json }}
