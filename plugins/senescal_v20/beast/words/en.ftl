plugin-v20-beast = The Beast
