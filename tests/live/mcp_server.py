"""An MCP server on stdio. Its tool `show` answers with the result that a JSON file holds."""

import json
import sys
from pathlib import Path

SHOW = {
    "name": "show",
    "description": "Shows a record.",
    "inputSchema": {"type": "object", "properties": {"name": {"type": "string"}}},
}


def answer(method, params):
    if method == "initialize":
        return {
            "protocolVersion": params["protocolVersion"],
            "capabilities": {"tools": {}, "resources": {}},
            "serverInfo": {"name": "records", "version": "1"},
        }
    if method in ("tools/call", "resources/read"):
        name = params.get("uri") or params["arguments"]["name"]
        return json.loads(Path(sys.argv[1]).read_text())[name]
    return {"tools": [SHOW], "resources": []}


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        if "id" in request:
            result = answer(request["method"], request.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
