from hookkit.system.fastjson import Json

STACKS: list[Json]
JOBS_OF_PROGRAMS: dict[str, str]
