"""Usage lines, made from what a command declares."""

from senescal._grammar.commands import Command, Form
from senescal._grammar.words import Words, in_language
from senescal._text.text import Text, code, join, phrase


def usage(name: str, form: Form, language: str) -> Text:
    """As in `/bendecir personaje [número] [agua|aceite]`."""
    parts: list[Text] = [f"/{name}", in_language(form.keywords, language)]
    for slot in form.slots:
        called = slot.parameter._called(language)
        if slot.parameter.only_after:
            called = [in_language(slot.parameter.after, language), " ", called]
        parts.append(called and (called if slot.required else ["[", called, "]"]))
    return code(join(" ", parts))


def usages(name: str, command: Command, language: str) -> list[Text]:
    """One line for each handler, in its first form."""
    forms = {form.handler: form for form in reversed(command.forms)} if command.is_declared else {}
    return [usage(name, form, language) for form in command.forms if forms.get(form.handler) is form]


def advice(name: str, command: Command, form: Form, examples: list[str], language: str) -> Text:
    """How to type this form, with its longest example."""
    if not form.slots:
        others = [in_language(each.keywords, language) for each in command.forms if each.keywords and not each.shows]
        listed = ", ".join(dict.fromkeys(others)) if not form.keywords else ""
        return phrase("takes-one-of", command=usage(name, form, language), words=listed, count=len(listed))
    keywords = [word for each in command.forms for word in each.keywords]
    fitting = [each for each in examples if _holds(each, form.keywords or keywords) == bool(form.keywords)]
    example = max(fitting[:2], key=len, default="")
    shown = phrase("for-example", line=code(example)) if " " in example else ""
    return join("\n", [phrase("usage", line=usage(name, form, language)), shown])


def _holds(example: str, keywords: tuple[str, ...] | list[str]) -> bool:
    words = Words(example)
    return any(words.after(place).starts(*keywords) for place in range(2, len(words)))
