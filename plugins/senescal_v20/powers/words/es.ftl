plugin-v20-powers = Poderes
