plugin-v20-manoeuvres = Maniobras
option-mordisco = Si se puede morder a cualquiera, o solo a quien se tiene agarrado.
option-bloqueo = Si sin Fortaleza ni armadura se bloquea todo, o solo lo contundente.
help-agarrar =
    Inmoviliza a alguien con Fuerza + Pelea, sin hacerle daño.
    Mientras lo sujetes no atacas a nadie más, y no puede defenderse de ti.
help-soltar = Suelta a quien tienes agarrado, sin gastar acción.
help-zafarse = Gasta una acción en librarte de una presa, con Fuerza + Pelea.
help-morder = Ataca con los colmillos. Sin nombre, a quien tienes agarrado.
help-derribar = Tira a alguien al suelo con Destreza + Pelea, a dificultad 7.
help-desarmar =
    Le quita el arma a alguien con Destreza + Pelea con Armas, a dificultad 7.
    Tu Fuerza más la ventaja tiene que superar su Fuerza.
help-recoger = Gasta una acción en recuperar el arma que te han quitado.
help-estacar =
    Clava una estaca con Destreza + Pelea con Armas, a dificultad 9.
    Con 3 niveles de daño, un vampiro queda paralizado y cualquier otro muere.
help-maniobra = Muestra las maniobras y los ataques localizados, o hace una por su nombre.

manoeuvre-aims = Después de cualquier ataque:
manoeuvre-aim-dice = { $count ->
        [one] { $amount } dado
       *[other] { $amount } dados
    }
manoeuvre-aim-difficulty = { $amount } dificultad
manoeuvre-aim-damage = { $amount } daño
manoeuvre-aim-gap = la armadura no cuenta
manoeuvre-two-aims = Elige una de las dos cosas: { $first } o { $second }.
manoeuvre-tries = intenta { $verb } a
manoeuvre-shield = escudo
manoeuvre-too-shallow = No basta: para { $verb } hacen falta { $levels } niveles de daño.
manoeuvre-too-weak = Le falta fuerza para { $verb } a { $name }.
manoeuvre-kills = ☠️ { $name } muere.
manoeuvre-not-disarmed = Nadie ha desarmado a { $name }.
manoeuvre-retrieves = 🗡️ { $name } recoge su arma.
manoeuvre-no-weapon = { $name } no tiene arma. Puede pelear sin ella, o gastar una acción en `/recoger`.
manoeuvre-holds-nobody = { $name } no sujeta a nadie. Para eso está `/agarrar Nombre`.
manoeuvre-holds-already = { $name } ya sujeta a { $target }, y mantener la presa no gasta acción.
manoeuvre-not-held = Nada sujeta a { $name }.
manoeuvre-struggles = 💪 { $name } intenta zafarse
manoeuvre-releases = 👐 { $name } suelta a { $target }.
manoeuvre-hands-full = { $name } sujeta a { $target } y no puede atacar a nadie más. Antes, `/soltar`, que no gasta acción.
manoeuvre-hold-first = En esta mesa solo se muerde a quien se sujeta. Antes, `/agarrar { $target }`.
manoeuvre-button-escape = Zafarse
manoeuvre-button-bite = Morder
manoeuvre-button-release = Soltar
manoeuvre-button-retrieve = Recoger el arma
a-manoeuvre = maniobra
manoeuvre-example = Por ejemplo: `/maniobra derribar Arnaut por la espalda`.
manoeuvre-holds-another = { $name } a quien sujeta es a { $target }.
