"""Draw a sheet. Only `command` and `content` load with the plugin: the rest needs Pillow, which is slow to import."""
