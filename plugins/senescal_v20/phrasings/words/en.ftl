plugin-v20-phrasings = Common deeds
help-intentar =
    Rolls the usual pool to lie, intimidate, climb and so on.
    The verb is enough: `/lie to Anselm`.
a-deed = deed
deed-on = → { $name }
