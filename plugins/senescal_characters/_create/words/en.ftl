help-crear =
    Makes your character step by step, with buttons, in private.
    `/create` goes on where you left off. There are also `/create random`, `/create again` and `/create cancel`.
create-in-private = 🦇 { $name }, let us make your character: I have written to you in private.
create-intro = Let us make your vampire. Press a button or type the answer. 🎲 fills in all the rest at random, and nothing is in play until you confirm. If you leave, `/create` goes on from there.
create-by-chance = Rest at random
create-back = Back
create-confirm = Confirm
create-only-yours = `/create` makes your own character. An NPC is made with `/npc Name`.
create-cancelled = That character is discarded. `/create` starts another.
create-joins = 📜 { $name } ({ $kind }) joins the game, played by { $player }.
create-done = ✅ Done. See your `/sheet`, or try `/roll dexterity+athletics`.
create-yes = Yes
create-no = No
create-not-offered = “{ $word }” is not among the choices.
create-options = Pick from: { $labels }. You can also type `help`, `back`, `random` or `cancel`.
create-near = Did you mean { $near }?
create-left-over = “{ $word }” is one answer too many. Answer again without it.
create-other-rating = This question sets { $name } to { $rating }, so “{ $word }” does not fit. You can adjust the numbers at the end.
create-cannot-raise = You cannot raise “{ $word }” here: you are short of points, or it goes no higher.
create-doubt-name = Do you want them to be called “{ $text }”? If not, type just the name.
create-doubt-nature = Shall I put “{ $text }” as their Nature? If not, type another.
create-doubt-demeanor = Shall I put “{ $text }” as their Demeanor? If not, type another.
create-help-name = Any name will do, such as `Agnes of York`. You can change it at the end.
create-help-clan = A clan is the family of the vampire who turned them, and decides their powers. If in doubt, Brujah is easy to play.
create-help-road = A Road says what counts as a sin for your character. If in doubt, pick Humanity.
create-help-personality = Nature is who they really are, and Demeanor is how they seem. The two may match, and neither changes their dice.
create-help-attributes = Most rolls add an Attribute and an Ability. Dexterity helps to fight, Charisma to persuade and Perception to investigate.
create-help-abilities = Abilities are what they have learnt. Each dot adds a die when they try it.
create-help-disciplines = Disciplines are vampire powers. Each level gives a new power or a stronger one.
create-help-backgrounds = Backgrounds are advantages: people, wealth or standing. If in doubt, Generation and Resources always help.
create-help-virtues = Virtues are rolled against guilt, frenzy and fear. The Road's rating is how well they hold their Beast.
create-help-freebies = Each button shows the rating that you would get. You can type another trait, such as `Medicine`, or leave it to chance.
create-help-sheet = This is their sheet, which is not in play yet. Confirm it, adjust it or type `again`.
create-over-budget = You are { $points } free points short of that. Lower another trait in the same message, as in `Strength 2, Dexterity 4`.
create-too-many-changes = That is too many changes. Type `confirm`, and go on with `/sheet`.
create-name-taken = Someone is already called { $name }. Type `name` and another one, as in `name Agnes`.
create-spare = Unspent: { $dots } starting dots and { $points } free points.
create-last-look =
    To adjust anything, type it: `Strength 2, Dexterity 4`, `Weapon sword` or `name Agnes`.
    Shall it come into play like this?
create-stage-name = Name
create-stage-clan = Clan
create-stage-road = Road
create-stage-personality = Personality
create-stage-attributes = Attributes
create-stage-abilities = Abilities
create-stage-disciplines = Disciplines
create-stage-backgrounds = Backgrounds
create-stage-virtues = Virtues
create-stage-freebies = Free points
create-name = Type a name, or pick one. What is their name?
create-clan = The clan is their lineage, and gives them their powers. Which is theirs?
create-road = The Road is the code that keeps their Beast at bay. Which do they follow?
create-nature =
    Their Nature is who they are deep down. You can type another.
    Which is theirs?
create-demeanor =
    Their Demeanor is the face that they show.
    Which is theirs?
create-attributes-explained = These are their natural gifts, from 1 to 5: each dot is a die, and 2 is average. You can adjust any number at the end.
create-attribute-0 =
    The best gets 4, and the other two of its group get 3.
    What are they best at?
create-attribute-1 =
    Another gets 4, and all the rest get 2.
    And what else?
create-talents-are = what comes naturally, like brawling, lying or keeping watch
create-skills-are = what takes practice, like the sword, the bow or stealth
create-knowledges-are = what takes study, like law, medicine or the occult
create-ability-group-0 = Which are they best at?
create-ability-group-1 = And which comes next?
create-abilities-explained = { $group }: pick { $count }. You can type them all at once, with commas.
create-abilities-dots = Which gets { $dots } dots?
create-disciplines-explained = These are their clan's powers:
create-disciplines-dots = Which do they have at level { $dots }?
create-backgrounds-explained = This is what they have going for them: pick 2. Generation is stronger blood, and Herd is people to drink from.
create-backgrounds-dots = Which gets { $dots } dots?
create-virtues-explained = The first guides their morals, the second holds off frenzy, and Courage beats fear and sets their Willpower.
create-virtues-dots =
    One gets { $dots }, and the others get 3.
    Which is the strongest?
create-road-rating-explained = It costs nothing. 7 is usual; lower is closer to the Beast, and higher asks for a saint. You can type any number from 1 to 10.
create-road-rating = What is their rating in the { $road }?
create-freebies-explained = They round the character off. A dot of a Discipline costs { $discipline }, of an Attribute { $attribute }, of an Ability or a Virtue { $ability }, and of the rest { $background }. You can type a trait that has no button.
create-freebies = Points left: { $left }. What do you raise?
create-none-taken = I have taken nothing from that message.
