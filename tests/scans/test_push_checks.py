"""What the audit finds in a new file."""

import pytest

from hookkit.hooks.push_audit.checks import Source, audit_file
from tests.scans.made_up import TOKEN

LIMIT = 8
LINES = "  x()\n" * LIMIT
CONFLICT = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n"


def found(path, text):
    source = Source(path, text, set(range(1, text.count("\n") + 2)), lambda: "")
    return [(finding.check, finding.line) for finding in audit_file(source, LIMIT)]


@pytest.mark.parametrize(
    ("check", "line", "path", "text"),
    [
        ("secret", 2, "a.env", f"\nTOKEN={TOKEN}"),
        ("secret", 1, "tests/test_a.py", f"'{TOKEN}'"),
        ("conflict-marker", 1, "README.md", CONFLICT),
        ("conflict-marker", 1, "a.ts", CONFLICT),
        ("debugger", 1, "a.py", "import pdb; pdb.set_trace()"),
        ("debugger", 3, "a.ts", "const a = /['`]/;\nconst b = `${c}`;\n  debugger"),
        ("debugger", 1, "a.rs", "fn f<'a>(x: &'a str) { dbg!(x); }"),
        ("debugger", 1, "a.rb", "binding.pry"),
        ("swallowed-error", 3, "a.py", "try:\n  f()\nexcept:\n  pass\n"),
        ("swallowed-error", 2, "a.py", "try: f()\nexcept Exception as error: pass"),
        ("swallowed-error", 1, "a.js", "try { f() } catch (error) {\n}"),
        ("swallowed-error", 1, "a.ts", "try { f() } catch {}"),
        ("swallowed-error", 1, "a.ts", "save().catch(() => {});"),
        ("swallowed-error", 1, "a.go", "if err := f(); err != nil {\n}"),
        ("swallowed-error", 1, "A.java", "try { f(); } catch (IOException e) { }"),
        ("env-in-handler", 3, "a.py", '@app.get("/")\nasync def home():\n  os.environ["A"]\n'),
        ("env-in-handler", 2, "views.py", 'def home(request):\n  os.getenv("A")\n'),
        ("env-in-handler", 2, "a.js", 'app.get("/", async (c) => {\n  process.env.A\n})'),
        (
            "env-in-handler",
            2,
            "a.ts",
            "function f(req: Request, res: Response) {\n  process.env.A\n}",
        ),
        ("env-in-handler", 2, "route.ts", "export async function POST(r) {\n  process.env.A\n}"),
        ("env-in-handler", 3, "a.ts", "class A { @Get()\n  all(): A[] {\n process.env.A } }"),
        (
            "env-in-handler",
            2,
            "a.go",
            'func f(w http.ResponseWriter, r *http.Request) {\nos.Getenv("A")\n}',
        ),
        ("long-function", 2, "a.py", f"class A:\n def f(\n  self,\n ):\n{LINES}"),
        ("long-function", 2, "a.ts", f"a()\nexport const f = async ({{ a }}: P) => {{\n{LINES}}}"),
        (
            "long-function",
            2,
            "a.ts",
            f"class A {{\n async f(\n a,\n ): Promise<B> {{\n{LINES}}} }}",
        ),
        ("long-function", 1, "a.go", f"func (s *S) f(a interface{{}}) (int, error) {{\n{LINES}}}"),
        ("long-function", 1, "a.rs", f"pub fn f() -> u8 {{\n{LINES}}}"),
        ("long-function", 1, "A.cs", f"public void F()\n{{\n{LINES}}}"),
        ("long-function", 1, "a.rb", f"def f\n{LINES}end"),
        ("env-in-handler", 3, "a.rb", "class AController < B\n def show\n  ENV['A']\n end\nend"),
        ("env-in-handler", 2, "a.rb", "get '/' do\n  ENV.fetch('A')\nend"),
        ("env-in-handler", 2, "a.rs", 'async fn f(Json(a): Json<A>) {\n env::var("A");\n}'),
        ("env-in-handler", 2, "views.py", 'def home(request):\n  getenv("A")\n'),
        ("swallowed-error", 2, "a.py", "try: f()\nexcept (KeyError, Exception): pass"),
        ("swallowed-error", 1, "a.js", "save().catch(function () {});"),
        ("swallowed-error", 1, "a.rs", "if let Err(_) = save() {}"),
    ],
)
def test_a_fault(check, line, path, text):
    assert found(path, text) == [(check, line)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "# breakpoint()\nhelp = 'call breakpoint()'\nself.breakpoint()"),
        ("a.py", f'sample = """\n{CONFLICT}"""'),
        ("a.rst", "Title\n=======\n"),
        ("a.js", "// debugger;\nconst debuggerOn = { debugger: true };"),
        ("a.py", "try: f()\nexcept KeyError: pass"),
        ("a.py", "try: f()\nexcept Exception:\n  pass  # the cache is optional"),
        ("a.js", "try { f() } catch { /* optional */ }"),
        ("a.test.js", f"it('a', () => {{\n{LINES}try {{ f() }} catch {{}} }})"),
        ("a.py", 'A = os.environ["A"]\n@app.get("/")\ndef home():\n  return A\nB = os.getenv("B")'),
        ("a.py", 'def main():\n  os.getenv("A")\n'),
        ("config.py", 'def home(request):\n  os.getenv("A")\n'),
        ("a.js", 'app.get("/", (req, res) => {});\napp.listen(1, () => { process.env.PORT })'),
        ("a.js", 'app.get("/", (req, res) => { process.env.NODE_ENV })'),
        ("a.go", 'func f() http.HandlerFunc {\nos.Getenv("A")\n}'),
        ("a.py", f'def f():\n  """\n{LINES}  """\n' + "  # note\n\n" * LIMIT),
        ("a.js", f"if (a) {{\n{LINES}}}\nclass A extends b() {{\n{LINES}}}\nc = {{\n{LINES}}}"),
        ("a.go", f"var a = []T{{\n{LINES}}}"),
        ("a.py", "breakpoint()  # push-audit: allow, this is the debug command"),
        ("a.py", f"# push-audit: allow\n@cache\ndef f():\n{LINES}"),
        ("a.rb", f"def f\n  a =~ /\\(/\nend\ndef g() = 1\n{LINES}"),
        ("a.rb", f"def f\n  run(<<~SQL)\n{LINES}debugger\n  SQL\nend\n=begin\nbyebug\n=end"),
        ("a.rb", "class AController\n  A = ENV['A']\nend\ndef f\n  ENV['A']\nend"),
        ("a.rs", f"#[tokio::test]\nasync fn f() {{\n{LINES}}}"),
        ("a.rs", 'let a = r##"a "# dbg!(a) "##;'),
        ("app/tests.py", f"def f():\n{LINES}"),
        ("a_pb2.py", "breakpoint()"),
        ("a.go", "// Code generated by stringer. DO NOT EDIT.\nruntime.Breakpoint()"),
    ],
)
def test_no_fault(path, text):
    assert found(path, text) == []
