plugin-v20-phrasings = Acciones comunes
help-intentar =
    Tira la reserva habitual para mentir, intimidar, trepar y demás.
    Basta con el verbo: `/mentir a Anselmo`.
a-deed = acción
deed-on = → { $name }
