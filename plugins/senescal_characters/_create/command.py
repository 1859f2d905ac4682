"""`/crear`, and the hidden commands that its buttons and typed answers run."""

from senescal import Audience, Choice, Context, Refusal, Text, bold, command, fold, join, phrase
from senescal.grammar import Words
from senescal_characters._character import Character
from senescal_characters._create.progress import Progress, without_courtesy
from senescal_characters._create.steps import STAGES, Step
from senescal_characters._roster import add_character, called
from senescal_characters._sheet.budget import budget_of
from senescal_characters._sheet.views import kind_text, sheet_text
from senescal_characters._status import named

QUESTION = "characters.create"
BACK = ("atras", "volver", "volver atras", "deshacer", "back", "go back", "undo")
BY_CHANCE = ("al azar", "azar", "aleatorio", "random", "at random")
AFRESH = ("de nuevo", "empezar de nuevo", "reiniciar", "again", "start again", "restart")
CANCEL = ("cancelar", "salir", "cancel", "quit")
CONFIRM = ("confirmar", "si", "vale", "ok", "listo", "eso", "exacto", "confirm", "yes", "yep", "yeah", "okay", "done")
REPEAT = ("", "personaje", "un personaje", "nuevo", "ficha", "seguir", "no", "character", "new")


@command("crear", "create", examples=["/crear", "/crear al azar", "/create", "/create random"])
def create(ctx: Context, answer: str = "") -> None:
    words = Words(answer)
    noun = words[words.little() or words[0].isdecimal()]
    if noun not in (*REPEAT, *BACK, *CANCEL, *CONFIRM) and ctx.plugin_for(noun):
        raise Refusal(phrase("create-only-yours"))
    _answer(ctx, answer)
    if not ctx.private:
        ctx.reply(phrase("create-in-private", name=ctx.person.name))


@command("crear_respuesta", "create_answer", hidden=True, takes="prose")
def create_answer(ctx: Context) -> None:
    _answer(ctx, ctx.text)


@command("crear_eleccion", "create_choice", hidden=True, takes="prose")
def create_choice(ctx: Context) -> None:
    progress = Progress(ctx, ctx.memo(QUESTION))
    progress.choose(ctx.text)
    _ask(ctx, progress)


@command("crear_duda", "create_doubt", hidden=True, takes="prose")
def create_doubt(ctx: Context) -> None:
    """The answer that awaits a yes, and below it what was typed next."""
    doubtful, _, text = ctx.text.partition("\n")
    word, progress = fold(without_courtesy(text.strip())), Progress(ctx, ctx.memo(QUESTION))
    if word not in (*CONFIRM, "1"):
        _answer(ctx, "no" if word == "2" else text.strip())
        return
    progress.choose(doubtful)
    _ask(ctx, progress)


def _answer(ctx: Context, text: str) -> None:
    word = fold(without_courtesy(text))
    progress = Progress(ctx, "" if word in AFRESH else ctx.memo(QUESTION))
    if word.isdecimal():
        word = _after_the_answers(progress).get(word, word)
    if word in CANCEL:
        ctx.ask(QUESTION, phrase("create-cancelled"))
        return
    if word in CONFIRM and not progress.step:
        _confirm(ctx, progress.sheet)
        return
    if word in BACK:
        progress.back()
    elif word in BY_CHANCE:
        # Rolling dice writes a journal entry. Only this player should see it.
        ctx.audience = Audience(people=(ctx.person.id,))
        progress.fill_by_chance()
    elif word not in (*REPEAT, *AFRESH, *CONFIRM):
        progress.type(text)
    _ask(ctx, progress)


def _after_the_answers(progress: Progress) -> dict[str, str]:
    """By number, the choices that follow a step's own. Where the answers are numbers, so is what is typed."""
    step = progress.step
    if step and step.is_a_scale:
        return {}
    first = min(len(step.answers), len(step.emoji)) + 1 if step else 1
    return {str(first): "random" if step else "confirm", str(first + 1): "back"}


def _ask(ctx: Context, progress: Progress) -> None:
    if step := progress.step:
        text = _step_text(step, progress.sheet.name)
        buttons = zip(step.emoji, step.answers, strict=False)
        choices = [Choice(emoji, each.label, f"/create_choice {each.key}") for emoji, each in buttons]
        choices.append(Choice("🎲", phrase("create-by-chance"), "/create_answer random"))
    else:
        text = _last_look(ctx, progress.sheet)
        choices = [Choice("✅", phrase("create-confirm"), "/create_answer confirm")]
    if progress.doubtful:
        text = progress.note
        choices = [Choice("✅", phrase("create-yes"), f"/create_choice {progress.doubtful}")]
        choices.append(Choice("❌", phrase("create-no"), "/create_answer no"))
    elif progress.note:
        text = ["💡 ", progress.note, "\n\n", text]
    if progress.moves and not progress.doubtful:
        choices.append(Choice("↩️", phrase("create-back"), "/create_answer back"))
    typed = f"/create_doubt {progress.doubtful}\n" if progress.doubtful else "/create_answer"
    ctx.ask(QUESTION, text, choices, typed=typed, memo=progress.memo, built_in=True)


def _step_text(step: Step, name: str) -> Text:
    """The question comes last, under the choices."""
    title = [phrase(f"create-stage-{step.stage}"), f" ({STAGES.index(step.stage) + 1}/{len(STAGES)})"]
    return join("\n", [["🦇 ", bold(join(" · ", [name, title]))], step.explanation, step.question])


def _last_look(ctx: Context, sheet: Character) -> Text:
    budget = budget_of(sheet)
    spare = phrase("create-spare", dots=budget.unspent, points=budget.freebies_left)
    lines = [spare if budget.unspent or budget.freebies_left else "", phrase("create-last-look")]
    return [sheet_text(ctx, sheet, with_notes=True), "\n\n", join("\n", lines)]


def _confirm(ctx: Context, sheet: Character) -> None:
    if called(ctx, sheet.name):
        raise Refusal(phrase("create-name-taken", name=sheet.name))
    added = add_character(ctx, sheet.name, npc=False)
    character = sheet.model_copy(update=added.model_dump(include={"id", "name", "owner", "channel", "created"}))
    ctx.put(character, character.id)
    ctx.say(phrase("create-joins", name=named(character), kind=kind_text(character), player=bold(ctx.person.name)))
    ctx.ask(QUESTION, phrase("create-done"))
