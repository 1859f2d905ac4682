picture-attributes = Atributos
picture-abilities = Habilidades
picture-advantages = Ventajas
picture-lists = Otros
picture-bashing = contundente
picture-lethal = letal
picture-aggravated = agravado
