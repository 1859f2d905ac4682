plugin-combat = Combat
help-job-fight =
    ⚔️ *Fight*
    The Storyteller starts with `/combat Yodok, Guard`.
    On your turn: `/attack Guard with sword`, `/grab Guard`, `/run` or `/pass`.
    To do two things, first say `/actions 2`.
    When attacked: `/dodge`, `/block`, `/parry` or `/take`.
    `/order` says whose turn it is.
help-job-narrate =
    🎭 *Narrate*
    `/npc 2 Guard: template guard` makes NPCs. `/templates` has more.
    `/as Guard 1 roll strength` acts for one.
    `/ask all perception+alertness d7` asks for a roll.
    `/damage Yodok 4 lethal` wounds, and `/xp all 3` rewards.
    `/whisper Yodok you smell smoke`, in private.
    `/scene The crypt`, `/night` and `/night +7` move time on.
    `/note` jots something down, `/search` finds it, and `/recap` catches you up.
    `/undo` mends a mistake.
help-verbs-atacar = hit, punch, strike, shoot, stab
help-verbs-combate = fight
help-verbs-esquivar = defend, evade
help-verbs-dano = hurt, wound, give, deal
help-verbs-orden = turn
help-verbs-retrasar = wait
option-contundente = Whether bashing damage to a vampire is halved after soak, or before.
option-armadura_mortal = Whether armour protects mortals and ghouls too.
option-acciones_multiples = Whether each of several actions loses dice and gains difficulty.
option-defensas = Whether each defense in a turn loses one more die than the last.
option-defensa_por_defecto = Whether those who chose no defense use their best, so that nobody waits.
option-apresurar = Whether hastening an action costs Willpower.
option-tope_sangre = Whether a single power may pass the cap on blood in a turn.
option-fuego = Whether soak can stop fire and sun altogether, or they always do at least one level.
recommend-defensa_por_defecto = Automatic defense
help-combate =
    Starts a combat, adds characters to it, or ends it.
    With no names, the players' characters in this channel join.
help-iniciativa =
    Joins a combat that has begun.
    A Storyteller can set a value by hand.
help-retirar = Takes someone out of the combat.
help-orden = Shows the turn, the order and who is awaited.
help-siguiente = Moves the combat on: the awaited defender defends, or whoever has the floor passes.
help-acciones = Declares how many actions you take this turn, before the first.
help-accion = Uses an action on something that is no attack, with a roll or without.
help-correr = Uses an action to run.
help-pasar = Lets an action go by.
help-mover = Moves at a jog, using no action.
help-atacar = Attacks with your sheet's weapon, or the one you name.
help-cargar = Runs and attacks in one action.
help-contraatacar = Attacks whoever you have just stopped, using an action.
help-preparar = Uses an action to ready a shot or a ranged power.
help-reaccionar =
    Fires what you readied, out of turn.
    With `no`, you let an attack go by.
help-esquivar = Dodges an attack with Dexterity + Athletics.
help-bloquear = Blocks an attack with Dexterity + Brawl.
help-parar = Parries an attack with Dexterity + Melee.
help-encajar =
    Takes an attack with no defense.
    Soak is not rolled: I take it off every blow.
help-defensa = Picks a defense that rolls by itself, so that nobody waits for you.
help-seguir = Follows someone: they take your initiative, and you come just behind.
help-retrasar = Acts later this turn, which lets you interrupt.
help-interrumpir =
    If you have delayed, acts before the action just declared.
    With `no`, you let an attack go by.
help-apresurar = Takes your next declared action now.
help-dano =
    Applies damage, through soak.
    Armour counts except against aggravated, `fire` and `sun`. Change that with `with armour` or `without armour`.
    `torch`, `bonfire` and `inferno` are 1, 2 and 3 aggravated by fire.
help-arma =
    Lists the weapons. A Storyteller adds or changes them.
    It also takes `ranged`, `d7` and `+1 die`. Drop one with `/weapon delete sling`.
help-armadura = Lists the armour. A Storyteller adds one with its soak and its penalty.
help-aviso = Reminds whoever has left something waiting for a while.

## The combat

no-fight = There is no combat in this channel. A Storyteller starts one with `/combat`.
not-in-fight = { $name } is not in this combat. One joins with `/init`.
not-in-fight-yet = { $name } is not in this combat. A Storyteller adds them with `/combat { $plain }`.
as-whom = As which character? The combat is waiting for { $waited }. Put `/as Name` before the command.
fighting-elsewhere = { $name } is fighting in another channel. Use `/remove` there first.
too-many-combatants = A combat can have { $limit } characters at most.
all-in-already = They are in the combat already. See `/order`.
nobody-to-fight = No player's character is in this channel. Tell me who fights: `/combat Yodok, Guard`.
rolled-already = { $name } has an initiative already: it is rolled once in a combat.
fight-began = ⚔️ *Combat!*
initiative = { $name }: initiative { $value }
starts-next-turn = · starts next turn
left-the-fight = { $name } leaves the combat.
fight-ended = 🏁 The combat is over.
fight-paused = Nobody can act. A Storyteller ends it with `/combat end`.
night-in-a-fight = A combat is under way. End it first with `/combat end`, in its channel.
room-did-not-see = The room did not see this. Type `/order` there to bring it up to date, or end your commands with `in public`.
round =
    { $phase ->
        [1] Turn { $turn }
       *[other] Turn { $turn }, phase { $phase }
    }
has-the-floor =
    { $count ->
        [one] Over to { $who }. What now?
       *[other] Acting together: { $who }. What now?
    }
fallen-in-a-tie = Those tied on initiative act at once, so whoever has just fallen still has their action.
must-defend = { $who }, how do you defend?
command-dodge = `/dodge`
command-block = `/block`
command-parry = `/parry`
may-interrupt = { $who } may `/interrupt`.
may-react = { $who } may `/react`.
may-counter = { $who } may `/counter`.
defence-on-hold = The standing defense is waiting. To let the attack go by: `/interrupt no`.
button-dodge = Dodge
button-block = Block
button-parry = Parry
button-take = Take it
button-interrupt = Interrupt
button-react = Fire
button-let-pass = Let it go
button-counter = Counter
button-attack = Attack { $name }
button-pass = Pass
button-end = End it
recap-fight-acts = ⚔️ Combat, turn { $turn }: { $who } to act. See `/order`.
recap-fight-defends = 🛡️ Combat, turn { $turn }: { $who } to defend. See `/order`.
channel-has-fight = That channel still has a fight. End it with `/combat end` and the channel's name.
tracker-title = ⚔️ *Turn { $turn }*, phase { $phase }
tracker-actions = { $taken }/{ $declared } actions
tracker-delayed = delaying
tracker-next-turn = joins next turn
tracker-awaits = { $name } has yet to answer the attack from { $attacker }.
tracker-paused = Nobody can act.
tracker-over = ⚔️ Combat ended on turn { $turn }

## The order

breach-not_yet_in = { $name } came late, and starts next turn.
breach-answer_first = { $waited } must answer the attack first. A Storyteller can settle it with `/next`.
breach-not_their_floor = { $name } must wait for { $waited }. See `/order`.
breach-already_acted = { $name } has acted this turn, and that is decided before the first action.
breach-no_actions_left = { $name } has no actions left this turn. Over to { $waited }.
breach-already_delayed = { $name } has delayed already, and it is once a turn.
breach-not_lower = To delay, pick a value below { $value }.
breach-already_followed = { $name } has been followed in this combat already, and only the first follower counts.
breach-not_delayed = To interrupt, { $name } must have delayed this turn with `/delay`.
breach-already_interrupted = { $name } has interrupted already, and it is once a turn.
breach-nothing_to_interrupt = One interrupts right after another declares an action, and never an interruption or a readied shot.
breach-not_acted_yet = Only a second or later action can be hastened, and { $name } has not taken the first.
breach-has_the_floor = { $name } is up already, so there is no need to hasten.
declared = { $count ->
        [one] { $name } will take one action.
       *[other] { $name } will take { $count } actions.
    }
strain = The first at −1 die and +1 difficulty, the second at −2 and +2…
strain-eased = The first at −1 die, the second at −2…
action-too-hard = Action no. { $number } would raise the difficulty to { $difficulty }, and it may not pass 9. Do something with no roll, or `/pass`.
acts = 🎲 { $name } acts
runs = 🏃 { $name } runs
moves = 🚶 { $name } moves
passes = { $name } passes.
follow-faster = { $name } is ahead of you and would lose initiative. Only a Storyteller can order that.
follows = 👣 { $name } ({ $own }) follows { $target } ({ $value }) for the rest of the combat.
delays = ⏳ { $name } delays to { $value }, and may `/interrupt`.
interrupts = ✋ { $name } interrupts, and keeps initiative { $value }.
interruption-came-first = The interruption comes before the last action. The Storyteller tells what that changes.
nothing-to-let-pass = No attack is waiting for { $name } to decide.
lets-pass = { $name } does not step in.
hastens = ⚡ { $name } hastens
willpower-once = { $name } has spent Willpower on a roll this turn already. Roll without `wp`.
blood-capped = { $name } cannot spend that much blood in one turn{ $numbers }. Spend less, or wait for the next.
cap-numbers = (the cap is { $cap }, with { $spent } spent)
over-the-cap = That passes the cap on blood in a turn ({ $cap }), and is allowed as the only spending.
drink-capped = In combat one drinks { $most } points an action at most.

## Attacks and defenses

target-dead = { $name } is dead already.
attacks = 🗡️ { $name } attacks { $target } ({ $weapon })
charges = 🗡️ { $name } charges { $target } ({ $weapon })
counters = 🗡️ { $name } counterattacks { $target } ({ $weapon })
fires = 🏹 { $name } reacts against { $target } ({ $weapon })
another-attack = That is attack no. { $count } this turn.
attack-lapses = The attack by { $name } on { $target } comes to nothing.
attack-stopped = 🛡️ { $name } misses { $target }.
attack-hits = { $name } hits { $target }
no-counter = One counterattacks only right after stopping a close attack with a defense.
readies = 🏹 { $name } gets ready ({ $what }). Until their next action they may `/react`.
nothing-readied = { $name } has nothing readied. On their turn: `/ready bow`.
narrator-tells = The Storyteller tells the effect.
defends-dodge = { $name } dodges
defends-block = { $name } blocks
defends-parry = { $name } parries
takes-it = { $name } made no defense.
defenceless = { $name } could not defend.
not-attacked = Nobody is attacking { $name }. The combat waits for { $waited }.
defend-later = { $name } defends later. For now the combat waits for { $waited }.
not-that-defence = That defense is no use against this attack. Choose { $defences } or `/take`.
stance-usage = Choose with `/defense` and dodge, block, parry, best or no.
stance-dodge = { $name } will dodge without being asked.
stance-block = { $name } will block without being asked.
stance-parry = { $name } will parry without being asked.
stance-best = { $name } will use their best defense without being asked.
stance-none = { $name } will choose a defense for each attack.
part-armour = armour
part-defences = earlier defenses
part-actions = several actions
part-margin = margin

## Damage

raw-blow-bashing = Bashing damage { $raw }
raw-blow-lethal = Lethal damage { $raw }
raw-blow-aggravated = Aggravated damage { $raw }
soak = { $name } soaks { $soak } ({ $parts })
soak-stops = damage of { $threshold } or less does nothing
soak-least = damage over { $threshold } always wounds
no-soak = { $name } soaks nothing
halved-before = after halving the damage
halved-after = what gets through is halved
no-damage = no damage
fire-soaked = Soak stops fire and sun too. To have them always burn: `/rule fire always`.
fire-always-burns = At this table fire and sun do at least one level.
armour-bypassed = Armour is no help against this.
armour-not-counted = Armour counts only for vampires. Change that with `/rule mortal_armour yes`.

## Gear

kind-bashing = bashing
kind-lethal = lethal
kind-aggravated = aggravated
ranged = ranged
unknown-weapon = I don't know the weapon “{ $name }”. Type `/weapon` for the list, where a Storyteller can add it.
unknown-armour = I don't know the armour “{ $name }”. Type `/armour` for the list, or give just its rating: `Armour 3`.
weapon-hint = To carry one: `/sheet Weapon sword`.
armour-hint = To wear one: `/sheet Armour byrnie`.
armour-line = *{ $name }*: soaks { $rating }{ $penalty ->
        [0] {""}
       *[other] , Dexterity −{ $penalty }
    }
too-much-gear = A table can add { $limit } of these at most.
not-own-gear = Only what this table has added or changed can be deleted, and “{ $name }” is not that.
gear-deleted = 🗑️ This table's entry for “{ $name }” is deleted.

## Reminders

remind-on = ⏰ I will remind whoever leaves a turn, a defense or a roll waiting for { $span }.
remind-off = ⏰ I do not remind anyone of what awaits them.
reminder = ⏰ The combat is waiting for { $who }. See `/order`.
gear-near = Did you mean { $near }?
only-shots-are-readied = One readies a ranged weapon or a power: `/ready bow`, `/ready power Command`, `/ready thaumaturgy 3`.
stance-hint = Choose with `/defense` and dodge, block, parry, best or no.
remind-hint = Give the wait, from a minute to 30 days: `/remind 12h`, `/remind 30m`, `/remind 2d`. To stop it, `/remind no`.
weapon-takes = Give the name, the damage and the Ability: `/weapon sickle: strength+1 lethal, melee`.
armour-takes = Give the name, the soak and the Dexterity penalty: `/armour hauberk: 3/1`.
a-target = target
a-weapon = weapon
attack-manner = to the head, +1, wp…
what-is-readied = weapon or power
a-span = time
weapon-parts = damage, Ability
armour-parts = soak/penalty
attack-takes = An attack takes a weapon (`/weapon`), where it strikes (`/manoeuvre`), and `+1`, `d7`, `spec` or `wp`.
too-many-actions = A turn holds { $limit } actions at most.
gear-name-is-words = The name holds only letters, in six words at most.
whoever-narrates = the Storyteller
narrator-has-the-floor = It is the Storyteller's move.
button-carry = Carry { $name }
part-halved = half of { $name } { $whole } =
tracker-readied = ready
help-verbs-huir = run away
help-huir = Uses an action to leave the fight: Dexterity + Athletics against the fastest of your enemies.
option-seguir = Whether a player may follow someone faster, or only a Storyteller may order it.
flees = 🏃 { $name } tries to flee
gets-away = 🏃 { $name } gets away, and leaves the fight.
will-attack = { $names } will attack when their time comes.
button-dodge-all = Dodge all { $count }
sun-is-worse = The sun does more harm to the { $clan }.
fight-ended-in = 🏁 The fight in { $channel } ends.
