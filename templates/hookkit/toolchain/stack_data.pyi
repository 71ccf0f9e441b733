from hookkit.fastjson import Json

STACKS: list[Json]
