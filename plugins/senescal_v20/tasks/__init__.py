"""`/tarea`, whose successes add up from roll to roll, and `/apoyar`, whose successes become another's dice."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from senescal import (
    Choice,
    Context,
    Event,
    Limit,
    Prepared,
    Recap,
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
from senescal.grammar import BECAUSE, DELETE, NEW, Named, NewName, Number, Words
from senescal_characters import Character, actor, named
from senescal_combat import use_action
from senescal_rolling import Modifiers, PoolText, build_pool, roll_pool
from senescal_v20._common import MOST_POINTS
from senescal_v20.effects import set_effect

__all__: list[str] = []


TASKS = Limit("tasks", 100)
LONGEST_NAME = 40
MOST_NEEDED = 999


class Task(Prepared):
    """Keyed by an id. Those that format 2 stored have their folded name for a key, which serves as well."""

    record_name: ClassVar[str] = "v20.tasks.Task"
    record_version = 2
    needed: int
    pool: str
    """As typed, so that each character rolls it from their own sheet."""
    successes: int = 0

    @classmethod
    def upgrade(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        hidden = data.pop("unlisted", False)
        return data | {"hidden": hidden}

    @property
    def done(self) -> bool:
        return self.successes >= self.needed


class TaskChanged(Event):
    type: str = "task"
    name: str
    successes: int
    needed: int
    done: bool


class TaskName(Named[str]):
    """A task's key. A finished one answers only to its whole name, and so does a hidden one to a Narrador in a room."""

    label = phrase("a-task")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], str]]:
        tasks = ctx.states(Task).items()
        return [
            ([task.name], key)
            for key, task in tasks
            if (ctx.knows(task) and not task.done) or (words.starts(task.name) and (ctx.is_narrator or not task.hidden))
        ]

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        unknown = not_understood(words.text(1), phrase("task-unknown")) if words.opens else None
        return super().explain(ctx, words) or unknown


TaskKey = Annotated[str, TaskName()]
Needed = Annotated[
    int,
    Number(
        1,
        MOST_NEEDED,
        units=("éxito", "éxitos", "success", "successes"),
        usual=(5, 10, 15, 20),
        label=phrase("task-successes"),
    ),
]


@command(
    "tarea",
    "task",
    examples=[
        "/tarea nueva Muralla: 10, fuerza + artesanía d7",
        "/tarea Códice",
        "/tarea Códice +1 fdv",
        "/tarea borrar Códice",
        "/task new Wall: 10, strength + crafts d7",
        "/task Codex +1 wp",
    ],
    menu=False,
    reason=BECAUSE,
)
def task_command(ctx: Context, key: TaskKey, modifiers: Modifiers = "") -> None:
    if (task := ctx.state(Task, key)).done:
        raise Refusal(phrase("task-already-done", name=task.name))
    use_action(ctx, character := actor(ctx))
    roll = roll_pool(ctx, build_pool(ctx, character, f"{task.pool} {modifiers}", purpose="task"))
    task.successes = 0 if roll.botch else task.successes + roll.successes
    task.hidden &= not ctx.audience.channel
    note = phrase("task-botched") if roll.botch else ""
    _announce(ctx, task, join(" · ", [_progress(task), phrase("task-done") if task.done else note]))


@task_command.subcommand("nueva", "new", *NEW, narrator=True)
def open_task(
    ctx: Context,
    name: Annotated[str, NewName(LONGEST_NAME)],
    needed: Needed,
    pool: Annotated[str, PoolText(anyone=True)],
) -> None:
    # A finished task is kept until now, so that a late roll is told why it is refused.
    for finished in [each for each, task in ctx.states(Task).items() if task.done]:
        ctx.delete(Task, finished)
    if any(fold(each.name) == fold(name) and ctx.knows(each) for each in ctx.states(Task).values()):
        raise Refusal(phrase("task-exists", name=name))
    if len(ctx.keys(Task)) >= ctx.limit(TASKS):
        raise Refusal(phrase("task-limit", limit=ctx.limit(TASKS)))
    ctx.prepare(task := Task(name=name, needed=needed, pool=pool), ctx.new_id())
    _announce(ctx, task, phrase("task-opened", name=name, needed=needed, pool=pool))


@task_command.subcommand(*DELETE, narrator=True)
def delete_task(ctx: Context, key: TaskKey) -> None:
    task = ctx.state(Task, key)
    ctx.delete(Task, key)
    ctx.offer(_offer(task), [])
    ctx.say(phrase("task-deleted", name=task.name))


@command("tareas", "tasks", examples=["/tareas", "/tasks"], menu=False, shows=True)
def tasks_command(ctx: Context) -> Text:
    return join("\n", _open_tasks(ctx)) or phrase("task-none")


task_command.show()(tasks_command.handler)


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    recap.ongoing += _open_tasks(ctx)


def _open_tasks(ctx: Context) -> list[Text]:
    tasks = [each for each in ctx.states(Task).values() if not each.done and ctx.knows(each)]
    return [[_progress(each), " · ", each.pool] for each in tasks]


def _announce(ctx: Context, task: Task, line: Text) -> None:
    ctx.say(line)
    ctx.emit(TaskChanged(name=task.name, successes=task.successes, needed=task.needed, done=task.done))
    if task.done:
        ctx.offer(_offer(task), [])
    elif ctx.audience.channel:
        ctx.offer(
            _offer(task), [Choice("🎲", phrase("task-button"), f"/tarea «{task.name}»")], each=True, built_in=True
        )


def _offer(task: Task) -> str:
    return f"v20.tasks {fold(task.name)}"


def _progress(task: Task) -> Text:
    return ["📜 ", bold(task.name), ": ", task.successes, "/", task.needed]


@command(
    "apoyar",
    "assist",
    examples=["/apoyar Arnaut fuerza + atletismo", "/assist Arnaut strength + athletics"],
    menu=False,
    reason=BECAUSE,
)
def assist(ctx: Context, helped: Character, pool: Annotated[str, PoolText()], modifiers: Modifiers = "") -> None:
    helper = actor(ctx)
    if helper.id == helped.id:
        raise Refusal(phrase("assist-oneself"))
    use_action(ctx, helper)
    title = phrase("assist-title", name=named(helper), helped=named(helped))
    if successes := roll_pool(ctx, build_pool(ctx, helper, f"{pool} {modifiers}", purpose="assist"), title).successes:
        # Named after the helper, so that several people's help adds up and one person's does not.
        name = ctx.plain(phrase("assist-effect", name=named(helper, strong=False)))
        set_effect(ctx, helped, name, f"+{min(successes, MOST_POINTS)} dice, one roll", source=helper)
