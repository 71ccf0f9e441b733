id: python
name: Python
manifests: [pyproject.toml, setup.py, setup.cfg, 'requirements*.txt', Pipfile]
files: ['*.py', '*.pyi']
bins: [.venv/bin, venv/bin, .venv/Scripts, venv/Scripts]
env:
  UV_OFFLINE: '1'
  UV_NO_SYNC: '1'
  PYRIGHT_PYTHON_IGNORE_WARNINGS: '1'  # stops its check for a newer release
  PYTHONDONTWRITEBYTECODE: '1'  # cached bytecode hides a same-size edit within the same second
tests:
  files: ['test_*.py', '*_test.py']
  named: ['test_{stem}.py', '{stem}_test.py']
  importing: '^[ \t]*(from|import)\s([^\n(]*\([^)]*|.*)\b{stem}\b'
  named_by_folder: [__init__.py]
tools:
  - job: format
    when: ['pyproject.toml: [tool.black', 'pyproject.toml: "black', 'pyproject.toml: black =',
           'requirements*.txt: black', 'Pipfile: black', '.pre-commit-config.yaml: id: black']
    unless: ['pyproject.toml: [tool.ruff.format', '.pre-commit-config.yaml: ruff-format']
    piped: [black, --quiet, --stdin-filename, '{file}', '-']
    # Black applies these two only to files that it finds by itself.
    exclude_regexes: ['pyproject.toml: tool.black.exclude', 'pyproject.toml: tool.black.extend-exclude']
  - job: format
    when: &ruff [ruff.toml, .ruff.toml, 'pyproject.toml: ruff', 'requirements*.txt: ruff',
                 'Pipfile: ruff', '.pre-commit-config.yaml: ruff-pre-commit']
    unless: [.style.yapf, 'pyproject.toml: yapf', 'pyproject.toml: autopep8', 'setup.cfg: yapf']
    piped: [ruff, format, --force-exclude, --stdin-filename, '{file}']

  - job: lint
    when: *ruff
    command: [ruff, check, --quiet, --force-exclude, --no-fix, --no-fix-only, --output-format=concise, '{files}']
    piped: [ruff, check, --quiet, --no-fix, --no-fix-only, --output-format=concise, --stdin-filename, '{file}']
  - job: lint
    when: [.flake8, 'setup.cfg: [flake8]', 'tox.ini: [flake8]']
    command: [flake8, --format=default, '{files}']
    piped: [flake8, --format=default, --stdin-display-name, '{file}', '-']
    exclude_globs: ['.flake8: flake8.exclude', '.flake8: flake8.extend-exclude',
                    'setup.cfg: flake8.exclude', 'setup.cfg: flake8.extend-exclude',
                    'tox.ini: flake8.exclude', 'tox.ini: flake8.extend-exclude']

  - job: types
    when: [mypy.ini, .mypy.ini, 'pyproject.toml: [tool.mypy', 'setup.cfg: [mypy]']
    command: [mypy, --no-pretty]
    otherwise: [{after: [Missing target module], command: [mypy, --no-pretty, .]}]
    fails: [1, 2]
    finding: ['(?P<file>.+?):(?P<line>\d+):(\d+:)* error: (?P<message>.+)']
    says: {passed: ['There are no .py[i] files']}
  - job: types
    when: [pyrightconfig.json, 'pyproject.toml: [tool.pyright']
    command: [pyright]
    needs: [node]  # without it, the wrapper from PyPI downloads Node
    finding: ['\s*(?P<file>.+?):(?P<line>\d+):\d+ - error: (?P<message>.+)']

  - &pytest
    job: test
    when: [pytest.ini, .pytest.ini, pytest.toml, conftest.py, tests/conftest.py, 'pyproject.toml: pytest',
           'setup.cfg: pytest', 'tox.ini: pytest', 'requirements*.txt: pytest', 'Pipfile: pytest']
    command: [pytest, -q, --tb=short, -rfE, --continue-on-collection-errors, --maxfail=0, '{package}']
    related: [{command: [pytest, -q, --tb=short, -rfE, --continue-on-collection-errors, --maxfail=0, '{tests}']}]
    env_unless_set: {PYTHONPATH: .}  # as `python -m pytest` has it
    passes: [0, 5]
    fails: [1, 2]
    finding: ['(FAILED|ERROR) (?P<message>\S+\.py\b.*?)( - .*)?$']
    says: {findings: [while loading conftest]}
  - job: test
    name: manage.py test
    when: ['manage.py: django']
    command: [python, manage.py, test, --noinput]
    finding: ['(FAIL|ERROR): (?P<message>.+)']
    says: {skipped: ["Couldn't import Django"]}
  - <<: *pytest
    when: ['test_*.py', '*_test.py', 'test*/test_*.py', 'test*/*_test.py', 'test*/*/test_*.py', 'test*/*/*_test.py']

example:
  file: app.py
  others: {pyproject.toml: "[tool.ruff]\n[tool.pytest.ini_options]\n", test_app.py: ''}
  programs: {format: ruff, lint: ruff, test: pytest}
