plugin-v20-physical = Feats
