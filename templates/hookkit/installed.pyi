PROFILE: str
PACKS: list[str]
STACKS: list[str]
HOOKS: dict[str, dict[str, tuple[str, float, bool]]]
