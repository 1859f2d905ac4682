plugin-v20-beast = La Bestia
