plugin-v20-powers = Powers
