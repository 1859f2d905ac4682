plugin-v20-physical = Proezas
