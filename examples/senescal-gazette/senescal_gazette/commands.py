"""`/gaceta`, and the steps from its question to the post."""

from senescal import Audience, Choice, Context, Event, Refusal, Text, command, hookimpl, phrase
from senescal_resources import NightBegan

from .news import News
from .posting import post

LONGEST_TITLE = 80


@command(
    "gaceta",
    "gazette",
    examples=["/gaceta", "/gaceta semanal", "/gazette weekly", "/gazette no"],
    narrator=True,
)
def gazette(ctx: Context) -> Text:
    return phrase("gazette-asked" if ask_for_title(ctx) else "gazette-no-news")


@gazette.subcommand("semanal", "weekly")
def weekly(ctx: Context) -> Text:
    ctx.repeat("gazette.weekly", "0 21 * * fri", "/gaceta")
    return phrase("gazette-weekly")


@gazette.subcommand("no")
def not_weekly(ctx: Context) -> Text:
    ctx.set_timer("gazette.weekly", None)
    return phrase("gazette-not-weekly")


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, NightBegan):
        ask_for_title(ctx)


def ask_for_title(ctx: Context) -> bool:
    if lines := ctx.state(News, ctx.channel).lines:
        question = phrase("gazette-question", news="\n".join(lines.values()))
        later = Choice("⏳", phrase("gazette-later"), "/gacetaluego")
        ctx.ask("gazette.title", question, [later], typed="/gacetatitulo")
    return bool(lines)


@command("gacetaluego", hidden=True)
def later(ctx: Context) -> None:
    ctx.ask("gazette.title", phrase("gazette-kept"))


@command("gacetatitulo", hidden=True, narrator=True, takes="prose")
def publish(ctx: Context) -> str:
    if len(ctx.text) > LONGEST_TITLE:
        raise Refusal(phrase("gazette-long-title", most=LONGEST_TITLE))
    if not (lines := ctx.state(News, ctx.channel).lines):
        raise Refusal(phrase("gazette-no-news"))
    text = "\n".join([f"📰 {ctx.text}", *lines.values()])
    # The title came in private. The channel reads exactly what goes out.
    ctx.audience = Audience(channel=ctx.channel)
    ctx.start(post, text, list(lines))
    ctx.log.info("Posting a gazette", lines=len(lines))
    return text


@command("gacetaenviada", hidden=True)
def posted(ctx: Context) -> Text:
    news = ctx.state(News, ctx.channel)
    news.lines = {key: line for key, line in news.lines.items() if key not in ctx.text.split()}
    return phrase("gazette-posted")
