import pluggy

hookimpl = pluggy.HookimplMarker("senescal")
