plugin-v20-effects = Effects
