"""A small monorepo. Each package has one source file, which adds two numbers."""

from dataclasses import dataclass, field


@dataclass
class Package:
    source: str
    files: dict[str, str]
    untidy: tuple[str, str]  # an addition to the source, and what the formatter makes of it
    smell: str  # an addition with a finding, where NAME varies
    finding: str
    failure: str = ""  # what the tests say once the source subtracts
    mistyped: tuple[str, str] | None = None  # an addition, and what the type checker says
    text: str = field(init=False)

    def __post_init__(self):
        self.text = self.files[self.source]


PACKAGES = {
    "services/api": Package(
        "calc.py",
        {
            "calc.py": "def add(a: int, b: int) -> int:\n    return a + b\n",
            "tests/test_calc.py": "from calc import add\n\n\n"
            "def test_adds():\n    assert add(2, 1) == 3\n",
            "pyproject.toml": '[tool.ruff]\nextend-exclude = ["legacy"]\n'
            "[tool.mypy]\n[tool.pytest.ini_options]\n",
        },
        untidy=("\n\nx=[1,\n2]\n", "\n\nx = [1, 2]\n"),
        smell="\n\ndef NAME():\n    unused_NAME = 1\n",
        finding="F841",
        failure="test_adds",
        mistyped=('\n\ntotal = add("1", 2)\n', "arg-type"),
    ),
    "apps/web": Package(
        "src/calc.ts",
        {
            "package.json": '{"type": "module", "devDependencies": {"vitest": "*"}}',
            ".prettierrc": '{"singleQuote": true}',
            ".prettierignore": "legacy\n",
            "eslint.config.js": 'export default [{ignores: ["legacy"]}, '
            '{files: ["**/*.ts"], rules: {"no-unused-vars": "warn"}}];',
            "tsconfig.json": '{"files": ["src/calc.ts"], "compilerOptions": '
            '{"strict": false, "types": []}}',
            "src/calc.ts": "export const add = (a, b) => a + b;\n",
            "src/calc.test.ts": "import { expect, test } from 'vitest';\n"
            "import { add } from './calc';\ntest('adds', () => expect(add(2, 1)).toBe(3));\n",
        },
        untidy=('export const x="⚠ é"\n', "export const x = '⚠ é';\n"),
        smell="const unused_NAME = 1;\n",
        finding="no-unused-vars",
        failure="adds",
        mistyped=("add(1, 2, 3);\n", "TS2554"),
    ),
    "apps/admin": Package(
        "calc.js",
        {
            "package.json": '{"devDependencies": {"jest": "*"}}',
            "biome.json": '{"files": {"includes": ["**", "!legacy"]}}',
            "calc.js": "exports.add = (a, b) => a + b;\n",
            "calc.test.js": "const { add } = require('./calc');\n"
            "test('adds', () => expect(add(2, 1)).toBe(3));\n",
        },
        untidy=("exports.x='⚠ ✔ a\u200db'\n", 'exports.x = "⚠ ✔ a\u200db";\n'),
        smell="const unused_NAME = 1;\n",
        finding="noUnusedVariables",
        failure="adds",
    ),
    "services/queue": Package(
        "calc/calc.go",
        {
            "go.mod": "module queue\n\ngo 1.21\n",
            "calc/calc.go": 'package calc\n\nimport "fmt"\n\nvar show = fmt.Sprint\n\n'
            "func Add(a, b int) int { return a + b }\n",
            "calc/calc_test.go": 'package calc\n\nimport "testing"\n\n'
            "func TestAdds(t *testing.T) {\n\tif Add(2, 1) != 3 {\n\t\tt.Fail()\n\t}\n}\n",
        },
        untidy=("\nvar X=1\n", "\nvar X = 1\n"),
        smell='\nfunc NAME() { fmt.Printf("%d", "unused_NAME") }\n',
        finding="wrong type",
        failure="TestAdds",
        mistyped=('\nvar X int = "1"\n', "cannot use"),
    ),
    "crates/core": Package(
        "src/calc.rs",
        {
            "../Cargo.toml": '[workspace]\nresolver = "2"\nmembers = ["core"]\n'
            '[workspace.package]\nedition = "2021"\n',
            "Cargo.toml": '[package]\nname = "sums"\nversion = "0.1.0"\nedition.workspace = true\n',
            "src/lib.rs": "pub mod calc;\n",
            "src/calc.rs": "pub fn add(a: i32, b: i32) -> i32 {\n    a + b\n}\n\n"
            "#[test]\nfn adds() {\n    assert_eq!(add(2, 1), 3);\n}\n",
        },
        untidy=("\npub async fn x( ){}\n", "\npub async fn x() {}\n"),
        smell="\nfn unused_NAME() {}\n",
        finding="never used",
        failure="calc::adds",
        mistyped=('\npub const X: i32 = "1";\n', "E0308"),
    ),
    "scripts": Package(
        "calc",
        {"calc": "#!/bin/sh\necho hello\n", "../.editorconfig": "[**/legacy/**]\nignore = true\n"},
        untidy=("echo   one\n", "echo one\n"),
        smell='echo "$unused_NAME"\n',
        finding="SC2154",
    ),
}
