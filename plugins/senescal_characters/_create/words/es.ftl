help-crear =
    Crea tu personaje paso a paso, con botones, en privado.
    `/crear` sigue donde lo dejaste. También hay `/crear al azar`, `/crear de nuevo` y `/crear cancelar`.
create-in-private = 🦇 { $name }, vamos con tu personaje: te he escrito en privado.
create-intro = Vamos a crear tu vampiro. Pulsa un botón o escribe la respuesta. 🎲 rellena al azar todo lo que falte, y nada entra en juego hasta que lo confirmes. Si lo dejas, `/crear` sigue donde estabas.
create-by-chance = Resto al azar
create-back = Atrás
create-confirm = Confirmar
create-only-yours = `/crear` hace tu propio personaje. Un PNJ se hace con `/pnj Nombre`.
create-cancelled = Personaje descartado. `/crear` empieza otro.
create-joins = 📜 { $name } ({ $kind }) entra en juego como personaje de { $player }.
create-done = ✅ Listo. Mira tu `/ficha` o prueba `/tirar destreza+atletismo`.
create-yes = Sí
create-no = No
create-not-offered = «{ $word }» no está entre las opciones.
create-options = Elige: { $labels }. También valen `ayuda`, `atrás`, `al azar` y `cancelar`.
create-near = ¿Querías decir { $near }?
create-left-over = Sobra «{ $word }». Responde otra vez sin eso.
create-other-rating = Esta pregunta deja { $name } en { $rating }, así que «{ $word }» no encaja. Al final podrás retocar los números.
create-cannot-raise = No puedes subir «{ $word }» aquí: te faltan puntos o no admite más.
create-doubt-name = ¿Quieres que se llame «{ $text }»? Si no, escribe solo el nombre.
create-doubt-nature = ¿Pongo «{ $text }» como Naturaleza? Si no, escribe otra.
create-doubt-demeanor = ¿Pongo «{ $text }» como Conducta? Si no, escribe otra.
create-help-name = Vale cualquier nombre, como `Aldonza de Toro`. Al final podrás cambiarlo.
create-help-clan = El clan es la familia del vampiro que lo convirtió, y decide sus poderes. Si dudas, Brujah es fácil de jugar.
create-help-road = El Camino dice qué es pecado para tu personaje. Si dudas, elige Humanidad.
create-help-personality = La Naturaleza es cómo es de verdad, y la Conducta, lo que aparenta. Pueden coincidir, y no cambian sus dados.
create-help-attributes = Casi toda tirada suma un Atributo y una Habilidad. Destreza sirve para luchar, Carisma para convencer y Percepción para investigar.
create-help-abilities = Las Habilidades son lo que ha aprendido. Cada punto añade un dado cuando lo intenta.
create-help-disciplines = Las Disciplinas son poderes de vampiro. Cada nivel da un poder nuevo o lo hace más fuerte.
create-help-backgrounds = Los Trasfondos son ventajas: gente, bienes o posición. Si dudas, Generación y Recursos siempre sirven.
create-help-virtues = Las Virtudes se tiran contra la culpa, el frenesí y el miedo. El Camino mide cuánto domina a su Bestia.
create-help-freebies = Cada botón muestra cómo quedaría el rasgo. Puedes escribir otro, como `Medicina`, o dejarlo al azar.
create-help-sheet = Esta es su ficha, que aún no está en juego. Confírmala, retócala o escribe `de nuevo`.
create-over-budget = Te faltan { $points } puntos gratuitos para eso. Baja otro rasgo en el mismo mensaje, como en `Fuerza 2, Destreza 4`.
create-too-many-changes = Son demasiados cambios. Escribe `confirmar` y sigue retocando con `/ficha`.
create-name-taken = Ya hay alguien que se llama { $name }. Escribe `nombre` y otro distinto, como en `nombre Aldonza`.
create-spare = Sin gastar: { $dots } puntos iniciales y { $points } gratuitos.
create-last-look =
    Para retocar algo, escríbelo: `Fuerza 2, Destreza 4`, `Arma espada` o `nombre Aldonza`.
    ¿Entra así en juego?
create-stage-name = Nombre
create-stage-clan = Clan
create-stage-road = Camino
create-stage-personality = Personalidad
create-stage-attributes = Atributos
create-stage-abilities = Habilidades
create-stage-disciplines = Disciplinas
create-stage-backgrounds = Trasfondos
create-stage-virtues = Virtudes
create-stage-freebies = Puntos gratuitos
create-name = Escribe su nombre, o elige uno. ¿Cómo se llama?
create-clan = El clan es su linaje, y le da sus poderes. ¿Cuál es el suyo?
create-road = El Camino es la moral con la que contiene a su Bestia. ¿Cuál sigue?
create-nature =
    Su Naturaleza es cómo es en el fondo. Puedes escribir otra.
    ¿Cuál es la suya?
create-demeanor =
    Su Conducta es la cara que muestra a los demás.
    ¿Cuál es la suya?
create-attributes-explained = Son sus dotes naturales, de 1 a 5: cada punto es un dado, y 2 es lo corriente. Al final podrás retocar cualquier número.
create-attribute-0 =
    El mejor tendrá 4, y los otros dos de su grupo, 3.
    ¿En qué destaca más?
create-attribute-1 =
    Otro tendrá 4, y todos los que quedan, 2.
    ¿Y en qué más?
create-talents-are = lo que sale solo, como pelear, mentir o estar alerta
create-skills-are = lo que se practica, como la espada, el arco o el sigilo
create-knowledges-are = lo que se estudia, como leyes, medicina u ocultismo
create-ability-group-0 = ¿Qué se le da mejor?
create-ability-group-1 = ¿Y después?
create-abilities-explained = { $group }: elige { $count }. Puedes escribirlos de una vez, separados por comas.
create-abilities-dots = ¿A cuál le das { $dots } puntos?
create-disciplines-explained = Son los poderes de su clan:
create-disciplines-dots = ¿Cuál tiene a nivel { $dots }?
create-backgrounds-explained = Es lo que tiene a su favor: elige 2. Generación da sangre más potente, y Rebaño, gente de la que beber.
create-backgrounds-dots = ¿A cuál le das { $dots } puntos?
create-virtues-explained = La primera guía su moral, la segunda frena el frenesí, y el Coraje vence el miedo y da su Fuerza de Voluntad.
create-virtues-dots =
    Una tendrá { $dots }, y las otras, 3.
    ¿Cuál es la más firme?
create-road-rating-explained = No cuesta puntos. 7 es lo corriente; con menos está más cerca de la Bestia, y con más tiene que ser un santo. Puedes escribir cualquier número del 1 al 10.
create-road-rating = ¿Cuánto tiene en su { $road }?
create-freebies-explained = Sirven para mejorarlo. Cada punto de Disciplina cuesta { $discipline }; de Atributo, { $attribute }; de Habilidad o Virtud, { $ability }; y de lo demás, { $background }. Puedes escribir un rasgo que no tenga botón.
create-freebies = Puntos que quedan: { $left }. ¿Qué mejoras?
create-none-taken = No he apuntado nada de ese mensaje.
