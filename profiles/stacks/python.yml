id: python
name: Python
manifests: [pyproject.toml, setup.py, setup.cfg, 'requirements*.txt', Pipfile]
