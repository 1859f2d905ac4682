"""Built-in plugins. They share one package, so that none can clash with an operator's `senescal_NAME`."""
