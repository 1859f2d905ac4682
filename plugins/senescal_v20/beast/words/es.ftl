plugin-v20-beast = La Bestia
help-frenesi =
    Resiste el frenesí con Autocontrol, hasta sumar cinco éxitos.
    Di la dificultad o la provocación: burla 4, sangre 4, golpe 6, ser querido 7, humillación 8.
help-rotschreck =
    Resiste el miedo al fuego y al sol con Coraje, hasta sumar cinco éxitos.
    Di la dificultad o la causa: antorcha 5, hoguera 6, quemadura 7, sol 8, incendio 9.
help-calmar = Saca a un personaje del frenesí o del Rötschreck.
help-cazar =
    Busca una presa con Percepción + Supervivencia, o con la reserva que digas.
    El Rebaño suma dados y el Dominio baja la dificultad.
help-lazos =
    Te dice en privado a quién te ata un vínculo de sangre.
    Quien narra los ve todos, y fija uno con su grado, de 0 a 3.

beast-only-vampires = { $name } no es un vampiro.
beast-already-loose = La Bestia ya domina a { $name }. Quien narra puede ponerle fin: `/calmar { $plain }`.
beast-roll-frenzy = 🐺 { $name } contra el frenesí
beast-roll-rotschreck = 🔥 { $name } contra el Rötschreck
beast-hunger = hambre
beast-held = { $name } contiene a la Bestia, por ahora ({ $total }/{ $needed } éxitos para dominarla).
beast-mastered = { $name } domina a la Bestia.
beast-loose-frenzy = ¡La Bestia se apodera de { $name }!
beast-loose-rotschreck = ¡El pánico se apodera de { $name }!
beast-starved = Sin sangre, no hay tirada.
beast-steers = Su Instinto la guía.
beast-does-not-steer = Su Instinto no logra guiarla.
beast-until-calmed = Durará hasta que quien narra use `/calmar`.
beast-button-again = Seguir resistiendo
beast-button-willpower = Con FdV
beast-status-frenzy = 🐺 contiene el frenesí ({ $total }/{ $needed })
beast-status-rotschreck = 🔥 contiene el Rötschreck ({ $total }/{ $needed })
beast-calmed = 🕊️ { $name } recobra la calma.
beast-nobody-to-calm = No hay a quién calmar: `/calmar Nombre` es para quien sufre frenesí o Rötschreck.

hunt-in-combat = { $name } no puede salir de caza en pleno combate. Para beber de alguien: `/beber de Nombre`.
hunt-roll = 🌒 { $name } sale de caza
hunt-found = { $name } encuentra presa: elige de quién `/beber`.
hunt-found-full = { $name } encuentra una presa, pero ahora no le cabe más sangre.
hunt-failed = { $name } no encuentra presa.
hunt-botched = La caza de { $name } se tuerce. Quien narra dirá cómo.
hunt-human = Humano
hunt-sheep = Oveja
hunt-dog = Perro

bond-deepens = 🔗 La sangre de { $regnant } ata a { $name } un grado más (`/lazos`).
bond-line = 🔗 { $name } a { $regnant }: { $dots } { $step ->
    [0] sin vínculo
    [1] primer grado
    [2] segundo grado
   *[3] vínculo completo
}
bond-none = No hay vínculos de sangre que mostrar.
bond-not-oneself = Nadie se ata a su propia sangre.
bond-in-private = 🔗 Te contesto en privado.
bond-step = grado
help-diablerie = Un vampiro bebe hasta el alma de otro, sujeto o indefenso. Cada orden es una tirada de Fuerza.
diablerie-needs-helpless = { $name } aún puede resistirse. Antes hay que sujetarle o dejarle fuera de combate.
diablerie-roll = 🩸 { $name } bebe el alma de { $victim }
diablerie-goes-on = 🩸 { $victim } se ha quedado sin sangre, y aún se aferra.
diablerie-left =
    { $count ->
        [one] Queda 1 casilla.
       *[other] Quedan { $count } casillas.
    }
diablerie-done = 💀 { $name } consume a { $victim }, que se deshace en cenizas.
diablerie-generation = { $name } pasa a la { $generation }.ª generación.
diablerie-mark = Marca de diablerie
ghoul-thirsts =
    🩸 { $name } necesita la sangre de { $domitor }, o volverá a ser mortal { $count ->
        [one] la próxima noche
       *[other] en { $count } noches
    }. Se le da con `/alimentar`.
ghoul-is-mortal = 🩸 { $name } lleva un mes sin sangre de vampiro, y vuelve a ser mortal.
