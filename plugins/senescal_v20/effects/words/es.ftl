plugin-v20-effects = Efectos
