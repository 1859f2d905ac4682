plugin-v20-manoeuvres = Maniobras
