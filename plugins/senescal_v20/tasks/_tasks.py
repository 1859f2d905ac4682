"""`/tarea`: an extended action, whose successes add up from roll to roll."""

import re
from typing import ClassVar

from senescal import (
    Choice,
    Context,
    Event,
    Limit,
    Recap,
    Record,
    Refusal,
    Text,
    bold,
    command,
    fold,
    hookimpl,
    join,
    not_understood,
    phrase,
)
from senescal_characters import actor
from senescal_combat import use_action
from senescal_rolling import build_pool, check_roll, roll_pool

TASKS = Limit("tasks", 100)
LONGEST_NAME = 40
LONGEST_POOL = 200
MOST_NEEDED = 999
MOST_CANDIDATES = 8
_NEW, _DELETE = ("nueva", "nuevo", "new"), ("borrar", "delete")
_DEFINITION = re.compile(
    r"(?P<name>[^:]+):\s*(?P<needed>\d{1,9})(?:\s*(?:[eé]xitos?|success(?:es)?))?\s*[,;\s]\s*(?P<pool>[^,;\s].*)",
    re.IGNORECASE,
)


class Task(Record):
    """Keyed by its folded name, so that finding one reads no other."""

    record_name: ClassVar[str] = "v20.tasks.Task"
    name: str
    needed: int
    pool: str
    """As typed, so that each character rolls it from their own sheet."""
    successes: int = 0
    unlisted: bool = False
    """It was opened in private, and no room has seen it rolled."""

    @property
    def done(self) -> bool:
        return self.successes >= self.needed


class TaskChanged(Event):
    type: str = "task"
    name: str
    successes: int
    needed: int
    done: bool


@command(
    "tarea",
    "task",
    examples=[
        "/tarea nueva Muralla: 10, fuerza + artesanía d7",
        "/tarea Códice",
        "/tarea Códice +1 fdv",
        "/tarea borrar Códice",
        "/task new Wall: 10, strength + crafts d7",
        "/task Códice +1 wp",
    ],
    menu=False,
)
def task_command(ctx: Context) -> Text | None:
    if not ctx.text:
        return _listing(ctx)
    first, rest = [*ctx.text.split(maxsplit=1), ""][:2]
    if fold(first) in _NEW:
        _open(ctx, rest)
    elif fold(first) in _DELETE:
        _delete(ctx, rest)
    else:
        _roll(ctx, *_split_task(ctx, ctx.text))
    return None


@command("tareas", "tasks", examples=["/tareas", "/tasks"], menu=False)
def tasks_command(ctx: Context) -> Text:
    return _listing(ctx)


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    recap.ongoing += _open_tasks(ctx)


def _listing(ctx: Context) -> Text:
    return join("\n", _open_tasks(ctx)) or phrase("task-none")


def _open_tasks(ctx: Context) -> list[Text]:
    tasks = [each for each in ctx.states(Task).values() if not each.done and _is_listed(ctx, each)]
    return [[_progress(each), " · ", each.pool] for each in tasks]


def _is_listed(ctx: Context, task: Task) -> bool:
    return not task.unlisted or (ctx.is_narrator and ctx.private)


def _open(ctx: Context, text: str) -> None:
    ctx.require_narrator()
    found = _DEFINITION.fullmatch(text)
    if not found or not (key := fold(found["name"])) or key.split()[0] in (*_NEW, *_DELETE):
        raise Refusal(phrase("task-usage"))
    name, needed, pool = " ".join(found["name"].split()), int(found["needed"]), found["pool"]
    if len(name) > LONGEST_NAME or len(pool) > LONGEST_POOL or not 1 <= needed <= MOST_NEEDED:
        raise Refusal(phrase("task-bounds", name=LONGEST_NAME, pool=LONGEST_POOL, needed=MOST_NEEDED))
    check_roll(ctx, pool)
    # A finished task is kept until now, so that a late roll is told why it is refused.
    for finished in [each for each, task in ctx.states(Task).items() if task.done]:
        ctx.delete(Task, finished)
    if ctx.find(Task, key):
        raise Refusal(phrase("task-exists", name=name))
    if len(ctx.keys(Task)) >= ctx.limit(TASKS):
        raise Refusal(phrase("task-limit", limit=ctx.limit(TASKS)))
    ctx.put(task := Task(name=name, needed=needed, pool=pool, unlisted=not ctx.audience.channel), key)
    _announce(ctx, task, phrase("task-opened", name=name, needed=needed, pool=pool))


def _delete(ctx: Context, text: str) -> None:
    ctx.require_narrator()
    task, rest = _split_task(ctx, text)
    if rest:
        raise not_understood(rest, phrase("task-unknown"))
    ctx.delete(Task, fold(task.name))
    ctx.offer(_offer(task), [])
    ctx.say(phrase("task-deleted", name=task.name))


def _roll(ctx: Context, task: Task, modifiers: str) -> None:
    if task.done:
        raise Refusal(phrase("task-already-done", name=task.name))
    character = actor(ctx)
    use_action(ctx, character)
    roll = roll_pool(ctx, build_pool(ctx, character, f"{task.pool} {modifiers}", purpose="task"))
    task.successes = 0 if roll.botch else task.successes + roll.successes
    task.unlisted &= not ctx.audience.channel
    note = phrase("task-botched") if roll.botch else ""
    _announce(ctx, task, join(" · ", [_progress(task), phrase("task-done") if task.done else note]))


def _announce(ctx: Context, task: Task, line: Text) -> None:
    ctx.say(line)
    ctx.emit(TaskChanged(name=task.name, successes=task.successes, needed=task.needed, done=task.done))
    if task.done:
        ctx.offer(_offer(task), [])
    elif ctx.audience.channel:
        ctx.offer(_offer(task), [Choice("🎲", phrase("task-button"), f"/tarea {task.name}")], each=True)


def _offer(task: Task) -> str:
    return f"v20.tasks {fold(task.name)}"


def _progress(task: Task) -> Text:
    return ["📜 ", bold(task.name), ": ", task.successes, "/", task.needed]


def _split_task(ctx: Context, text: str) -> tuple[Task, str]:
    """The task that the text starts with, by its name or a unique start of it, and the rest."""
    ends = [word.end() for word in re.finditer(r"\+?[^\s+]+", text[: 2 * LONGEST_NAME])]
    keys = ctx.keys(Task)
    for end in reversed(ends):
        typed, rest = fold(text[:end]), text[end:].strip()
        if whole := ctx.find(Task, typed):
            return whole, rest
        begun = [ctx.state(Task, key) for key in keys if key.startswith(typed)]
        meant = [each for each in begun if _is_listed(ctx, each) and not each.done]
        if meant[1:]:
            raise Refusal(phrase("task-which", names=", ".join(each.name for each in meant[:MOST_CANDIDATES])))
        if meant:
            return meant[0], rest
    raise not_understood(text, phrase("task-unknown"))
