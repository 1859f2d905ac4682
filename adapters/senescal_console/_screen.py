"""The terminal for people: a prompt, styled replies, and files saved where they can be opened."""

import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.text import Text

from senescal.adapter import File, Reply

STYLES = {
    "code": "cyan",
    "command": "cyan",
    "pre": "cyan",
    "quote": "italic",
    "spoiler": "reverse",
    "success": "bold green",
    "failure": "red",
    "die": "none",
    "working": "dim",
    "heading": "bold underline",
    "lead": "magenta",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Screen:
    def __init__(self, output: TextIO) -> None:
        self._console = Console(file=output, soft_wrap=True)
        self._folder: Path | None = None

    def prompts(self, prompt: Callable[[], str]) -> Iterator[str]:
        from prompt_toolkit import PromptSession

        session: PromptSession[str] = PromptSession()
        while True:
            try:
                yield session.prompt(prompt())
            except (EOFError, KeyboardInterrupt):
                return

    def note(self, text: str) -> None:
        self._console.print(Text(text.rstrip()))

    def show(self, reply: Reply) -> None:
        for message in reply.messages:
            text = Text.assemble(("" if message.room == "main" else f"[{message.room}] ", "dim"))
            for span in message._post.spans:
                text.append(_CONTROLS.sub("", span.text), " ".join(STYLES.get(each, each) for each in span.styles))
            if buttons := message._post.buttons:
                text.append("\n" + "  ".join(f"[/{each.number} {each.label}]" for each in buttons), "cyan")
            if message.file:
                text.append(f"\n📎 {self._save(message.file)}", "dim")
            self._console.print(text)

    def _save(self, file: File) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="senescal-"))
        path = self._folder / (re.sub(r"[^\w.-]", "_", file.name).strip(".")[-100:] or "file")
        path.write_bytes(file.data)
        return path
