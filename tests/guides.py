"""Does what a page of the docs says, block by block."""

import re
import shlex

from support import cell, notebook, pacgrade

from pacgrade.course import Course

BLOCK = re.compile(r"^```(\w+) ?(\w*)=?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow(page, folder, master=None, before=lambda command: None):
    """Returns what each command printed. Blocks marked `cell` make up the `master`."""
    cells, said = [], {}
    text = (Course.shipped().root / "docs" / page).read_text("utf-8")
    for language, action, name, body in BLOCK.findall(text):
        if action == "cell":
            cells.append(cell(body.strip(), "code" if language == "python" else language))
            (folder / master).write_bytes(notebook(*cells))
        elif action:
            with (folder / name).open(
                {"file": "w", "append": "a"}[action], encoding="utf-8"
            ) as file:
                file.write(body)
        for command in body.splitlines() if language == "sh" else ():
            before(command)
            done = pacgrade(*shlex.split(command)[1:], cwd=folder)
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
            said[command] = done.stdout
    return said
