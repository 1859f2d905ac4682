"""Read the conversations in the docs.

A `chat` block holds terminal lines, presses such as `Ana> [🎲 Roll]`, and answers. `…>` goes on with the message above.
An HTML comment holds terminal lines that the reader need not see.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[2]
MORE = "…> "
SPOKEN = re.compile(r"(\w+)(@\w+)?> (?:\[(.+)\]|(.*))")


@dataclass
class Step:
    line: str
    hidden: bool
    speaker: str = ""
    private: bool = False
    button: str = ""
    text: str = ""
    answer: list = field(default_factory=list)


def steps(page):
    found = []
    for block, hidden in re.findall(r"```chat\n(.*?)```|<!--(.*?)-->", (ROOT / page).read_text("utf-8"), re.DOTALL):
        for line in filter(None, map(str.strip, (block or hidden).splitlines())):
            if line.startswith(MORE):
                found[-1].line += "\\n" + line.removeprefix(MORE)
                found[-1].text += "\n" + line.removeprefix(MORE)
            elif spoken := SPOKEN.fullmatch(line):
                speaker, room, button, text = spoken.groups("")
                found.append(Step(line, bool(hidden), speaker, room == f"@{speaker}", button, text))
            elif hidden:
                found.append(Step(line, hidden=True))
            else:
                found[-1].answer.append(line)
    return found


def in_order(some, lines):
    """Whether the lines hold these, in this order. A line may open with whose it is, as in `Ana › `."""
    rest = (re.sub(r"^\w+ › ", "", line).strip() for line in lines)
    return all(line in rest for line in some)
