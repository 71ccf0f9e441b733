import pytest

from hookkit.agents.patch import files_of_patch

PATCH = """\
*** Begin Patch
*** Add File: docs/café: notes.md
+*** Delete File: added text
*** Update File: old.py
*** Move to: new.py
@@ def main():
 *** Delete File: context
-x = 1
+x = 2
*** End of File
*** Delete File: gone.py
*** End Patch
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_headers_are_told_from_text_that_looks_like_them(line_end):
    files = files_of_patch(PATCH.replace("\n", line_end))
    assert [(file.action, file.path, file.new_text) for file in files] == [
        ("write", "docs/café: notes.md", "*** Delete File: added text\n"),
        ("move", "old.py", ""),
        ("write", "new.py", "*** Delete File: context\nx = 2\n"),
        ("delete", "gone.py", ""),
    ]
