option-dano = Si el daño y la absorción son fijos, como en las reglas de la casa, o se tiran.
option-unos = Si cada 1 quita un éxito.
variants-damage = Tirada de daño: { $faces } → { $count }
variants-soak = { $name } absorbe: { $faces } → { $count }
variants-halved = , y el resto se queda en la mitad
