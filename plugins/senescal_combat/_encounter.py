"""A fight and its characters, as one command sees them."""

from collections.abc import Callable, Iterable

from senescal import Audience, ChannelRemoved, Context, Event, Refusal, Text, hookimpl, join, phrase, secret
from senescal_characters import Character, NotNow, Spotlight, actor, find_actor, fitness, named, require_able
from senescal_combat._fight import Attack, Fight, Fighter
from senescal_combat._hooks import Actions, TurnBegan, TurnEnded, senescal_action, senescal_actions
from senescal_combat._turns import Breach, Turns

Eligible = Callable[[Turns], list[str]]


class EligibleActors:
    """A combat command stores here which fighters could be giving it, for `senescal_actor` to choose from."""

    eligible: Eligible | None = None


class Encounter(Turns):
    """The turn order of one fight, with access to its characters and to the chat."""

    def __init__(self, ctx: Context, fight: Fight) -> None:
        super().__init__(fight, self._penalty)
        self.ctx = ctx

    def character(self, key: str) -> Character:
        """One whose record was set aside as damaged is a stand-in who cannot act, so the fight goes on."""
        return self.ctx.find(Character, key) or Character(id=key, name="?")

    def fighter(self, character: Character) -> Fighter:
        fighter = self.fight.fighters.get(character.id)
        if not (fighter and fighter.present):
            hint = "not-in-fight" if self.ctx.is_me(character.owner) else "not-in-fight-yet"
            raise NotNow(character, phrase(hint, name=named(character), plain=named(character, strong=False)))
        return fighter

    def names(self, keys: Iterable[str]) -> Text:
        return join(", ", [named(self.character(key)) for key in keys])

    def enemies_of(self, character: Character) -> list[Character]:
        """Those in sight who can act: NPCs for a player's character and the reverse, or else everyone."""
        others = [self.character(key) for key in self.fight.present if key != character.id and not self.is_unseen(key)]
        enemies = [each for each in others if bool(each.owner) != bool(character.owner)] or others
        return [each for each in enemies if self.can_act(each.id)]

    def is_unseen(self, key: str) -> bool:
        return self.character(key).hidden and not self.fight.fighters[key].seen

    def step_into_view(self, key: str) -> None:
        """A move in a fight is public, from a player's private chat too."""
        self.ctx.make_public()
        self.fight.fighters[key].seen |= self.character(key).hidden and bool(self.ctx.audience.channel)

    def waited_names(self) -> Text:
        waited = self.fight.waiting_for
        if (seen := [key for key in waited if not self.is_unseen(key)]) == waited:
            return self.names(waited) if waited else "—"
        return secret(self.names(waited), self.names(seen) if seen else phrase("whoever-narrates"))

    def tell_unnoticed(self, key: str, text: Text) -> None:
        """For what does not bring a hidden NPC into the room's sight, such as a pass."""
        self.ctx.say(text, to=Audience(narrators=True) if self.is_unseen(key) and self.ctx.audience.channel else None)

    def check_opponent(self, character: Character, target: Character) -> None:
        if target is character:
            raise Refusal(phrase("not-oneself"))
        self.fighter(target)

    def check(self, breach: Breach | None, character: Character) -> None:
        if breach is Breach.UNABLE:
            require_able(self.ctx, character)
        elif breach:
            value = self.fighter(character).value
            reason = phrase(f"breach-{breach}", name=named(character), waited=self.waited_names(), value=value)
            NotNow.forbid(self.ctx, character, reason)

    def check_able(self, character: Character) -> None:
        if not self.can_act(character.id):
            require_able(self.ctx, character)

    def take_action(self, character: Character, kind: str) -> None:
        self.check_action(character, kind)
        self.act(character.id)

    def check_action(self, character: Character, kind: str) -> None:
        self.check(self.action_breach(character.id), character)
        try:
            self.ctx.call_hook(senescal_action, character=character, kind=kind)
        except Refusal as refusal:
            # A subclass carries more than its text, such as buttons.
            raise NotNow(character, refusal.text) if type(refusal) is Refusal else refusal from None

    def begin_turn(self) -> None:
        self.ctx.emit(TurnBegan(turn=self.fight.turn, character_ids=list(self.fight.present)))
        self.count_actions()

    def count_actions(self) -> None:
        """If everyone who can act has lost their actions, they pass by hand. Otherwise turns could pass for ever."""
        answers = {key: Actions(self.character(key)) for key in self.fight.present}
        for actions in answers.values():
            self.ctx.call_hook(senescal_actions, actions=actions)
        someone_acts = any(not actions.lost and self.can_act(key) for key, actions in answers.items())
        for key, actions in answers.items():
            turn = self.fight.fighters[key].turn
            turn.extra, turn.eased, turn.lost = actions.extra, actions.eased, actions.lost and someone_acts

    def _next_turn(self) -> None:
        self.ctx.emit(TurnEnded(turn=self.fight.turn, character_ids=list(self.fight.present)))
        super()._next_turn()
        self.begin_turn()

    def tell_lapsed(self, attacks: list[Attack]) -> None:
        for attack in attacks:
            self.ctx.say(phrase("attack-lapses", name=self.names([attack.by]), target=self.names([attack.target])))

    def _penalty(self, key: str) -> int | None:
        character = self.ctx.find(Character, key)
        fit = character and fitness(self.ctx, character)
        return fit.wound_penalty if fit and fit.can_act else None


def encounter_here(ctx: Context) -> Encounter:
    if not (fight := ctx.find(Fight, ctx.channel)):
        raise Refusal(phrase("no-fight"))
    return Encounter(ctx, fight)


def encounter_of(ctx: Context, character: Character | None) -> Encounter | None:
    fight = ctx.find(Fight, character.channel) if character and character.in_combat else None
    return Encounter(ctx, fight) if fight and character and character.id in fight.fighters else None


def combatant(
    ctx: Context, eligible: Eligible = lambda turns: turns.fight.acting, *, visibly: bool = True
) -> tuple[Encounter, Character]:
    """The fight, and the fighter that the command is for: by preference, the person's only `eligible` one."""
    if not ctx.private:
        encounter_here(ctx)
    ctx.make_public()
    ctx.scratch(EligibleActors).eligible = eligible
    if not find_actor(ctx, looking=True) and (fight := ctx.find(Fight, ctx.channel)) and ctx.is_narrator:
        raise Refusal(phrase("as-whom", waited=Encounter(ctx, fight).waited_names()))
    character = actor(ctx)
    encounter = encounter_here(ctx)
    encounter.fighter(character)
    if visibly:
        encounter.step_into_view(character.id)
    return encounter, character


@hookimpl
def senescal_actor(ctx: Context, spotlight: Spotlight) -> None:
    eligible = ctx.scratch(EligibleActors).eligible
    fight = ctx.find(Fight, ctx.channel) if eligible or ctx.is_narrator else None
    if not fight or spotlight.character:
        return
    encounter = Encounter(ctx, fight)
    for keys in [eligible(encounter)] if eligible else [fight.awaiting, fight.acting]:
        # A Narrador's own roll in a room is not that of a hidden NPC who has the floor.
        characters = [each for each in map(encounter.character, keys) if eligible or ctx.knows(each)]
        mine = [
            each for each in characters if (eligible and ctx.is_me(each.owner)) or (ctx.is_narrator and not each.owner)
        ]
        if len(mine) == 1:
            spotlight.character = mine[0]
            return


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, ChannelRemoved) and ctx.find(Fight, event.channel):
        raise Refusal(phrase("channel-has-fight"))


def fighter(ctx: Context) -> Character:
    """The character whom a combat command is for. It refuses outside a fight."""
    return combatant(ctx)[1]


def use_action(ctx: Context, character: Character, kind: str = "other") -> None:
    """In a fight, use one of their actions, or forbid it out of turn. Outside one it does nothing."""
    if encounter := encounter_of(ctx, character):
        encounter.step_into_view(character.id)
        encounter.take_action(character, kind)


def actions_taken(ctx: Context, character: Character) -> int:
    """How many actions they have used this turn. 0 outside a fight."""
    encounter = encounter_of(ctx, character)
    return encounter.fight.fighters[character.id].turn.taken if encounter else 0


def foes(ctx: Context, character: Character) -> list[Character]:
    """The likely targets: known, living characters of their fight or else their channel, the other side first."""
    encounter = encounter_of(ctx, character)
    near = map(encounter.character, encounter.fight.present) if encounter else ctx.states(Character).values()
    others = [each for each in near if each.channel == character.channel and each.id != character.id]
    known = [each for each in others if not (each.hidden or each.dead)]
    return sorted(
        known, key=lambda each: (bool(each.owner) == bool(character.owner), each.created, len(each.name), each.name)
    )
