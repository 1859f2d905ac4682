"""`/tirar`, `/secreta` and `/oculta`."""

from senescal import Audience, Context, Refusal, command, phrase
from senescal_characters import find_actor, split_character
from senescal_rolling._commands.macros import typed_pool
from senescal_rolling._pools import roll_pool


@command(
    "tirar",
    "roll",
    "t",
    "r",
    "tirada",
    examples=[
        "/tirar 5",
        "/tirar destreza + pelea d7",
        "/tirar fuerza + atletismo - 1 esp fdv # salto el foso",
        "/roll 5",
        "/roll dexterity + brawl d7",
        "/roll strength + athletics - 1 spec wp # I leap the moat",
    ],
)
def roll(ctx: Context) -> None:
    roll_pool(ctx, typed_pool(ctx, find_actor(ctx), ctx.text))


@command("secreta", "secret", examples=["/secreta destreza + sigilo", "/secret dexterity + stealth"], secret=True)
def secret_roll(ctx: Context) -> None:
    if not ctx.person.id:
        raise Refusal(phrase("anonymous"))
    in_public = ctx.audience.channel
    ctx.audience = Audience(narrators=True, people=(ctx.person.id,))
    roll_pool(ctx, typed_pool(ctx, find_actor(ctx), ctx.text))
    if in_public:
        ctx.say(phrase("rolled-in-secret", name=ctx.person.name), to=Audience(channel=ctx.channel))


@command(
    "oculta",
    "blind",
    examples=["/oculta Yodok percepción + alerta", "/blind Yodok perception + alertness"],
    narrator=True,
    secret=True,
)
def blind_roll(ctx: Context) -> None:
    if not ctx.text:
        raise Refusal(phrase("blind-usage"))
    ctx.audience = Audience(narrators=True)
    character, text = split_character(ctx, ctx.text)
    roll_pool(ctx, typed_pool(ctx, character, text))
