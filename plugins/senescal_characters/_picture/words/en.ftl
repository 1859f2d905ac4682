picture-attributes = Attributes
picture-abilities = Abilities
picture-advantages = Advantages
picture-lists = Other
picture-bashing = bashing
picture-lethal = lethal
picture-aggravated = aggravated
