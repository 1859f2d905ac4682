plugin-v20-manoeuvres = Manoeuvres
