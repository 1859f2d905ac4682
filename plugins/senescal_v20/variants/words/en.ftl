option-dano = Whether damage and soak are fixed, as in the house rules, or rolled.
option-unos = Whether each 1 cancels a success.
variants-damage = Damage roll: { $faces } → { $count }
variants-soak = { $name } soaks: { $faces } → { $count }
variants-halved = , and the rest is halved
