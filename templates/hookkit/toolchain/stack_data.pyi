from hookkit.system.fastjson import Json

STACKS: list[Json]
