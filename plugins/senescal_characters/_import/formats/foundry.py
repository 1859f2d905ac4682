"""Read an actor of Foundry VTT's WoD20 system (JohanFalt/Foundry_WoD20), in any of its three layouts."""

import html
import re

from senescal import Refusal, phrase
from senescal_characters._character import PENALTIES, Kind
from senescal_characters._import.formats.any_json import Document, part, text_of
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.labels import label_of, mentions_a_path
from senescal_characters._import.reader.refusals import too_much
from senescal_characters._import.reader.values import whole

MOST_ITEMS = 1000
_KINDS: dict[str, Kind] = {"vampire": "vampire", "mortal": "mortal", "ghoul": "ghoul"}
_RENAMED = {"craft": "crafts"}
_HEALTH_LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_NOTED = ("disciplinepower", "disciplinepathpower", "combination")
_STORIES = ("appearance", "background", "notes", "gear", "weakness", "derangement", "roleplaytip")
_SLOTS = {"Melee Weapon": "weapon", "Ranged Weapon": "weapon", "Armor": "armour"}


def is_foundry_actor(document: Document) -> bool:
    return bool(part(_system(document), "attributes"))


def read_foundry_actor(actor: Document, findings: Findings) -> None:
    system = _system(actor)
    findings.draft.kind = _kind(actor)
    findings.entry("name", text_of(actor.get("name")))
    for key, attribute in _listed(part(system, "attributes")):
        # Composure and Resolve belong to the fifth edition, and lie hidden at 1.
        if label_of(key) or attribute.get("isvisible", attribute.get("visible")):
            _rated(key, attribute, "attribute", findings)
    for key, ability in _listed(part(system, "abilities")):
        nested = _listed(ability) if key in ("talent", "skill", "knowledge") else [(key, ability)]
        for name, each in nested:
            _rated(text_of(each.get("altlabel")) or name, each, "ability", findings)
    # The oldest actors keep these directly under `system`.
    advantages = part(system, "advantages") or {key: system.get(key) for key in ("willpower", "path", "bloodpool")}
    for key, advantage in _listed(advantages) + _listed(part(advantages, "virtues") or part(system, "virtues")):
        if key in ("willpower", "path", "bloodpool", "conscience", "selfcontrol", "courage"):
            _advantage(key, advantage, findings)
    items = actor.get("items")
    if isinstance(items, list):
        _items([each for each in items if isinstance(each, dict)], findings)
    _biography(system, findings)
    _health(part(system, "health"), findings)


def _system(document: Document) -> Document:
    """An actor's or item's fields, which are under `system`, or under `data` up to Foundry 9."""
    return part(document, "system") or part(document, "data")


def _listed(document: Document) -> list[tuple[str, Document]]:
    if len(document) > MOST_ITEMS:
        raise too_much()
    return [(key, each if isinstance(each, dict) else {"value": each}) for key, each in document.items()]


def _last(label: object) -> str:
    """`wod.types.merit` is a key to translate, whose last word says enough."""
    text = text_of(label)
    return text.rpartition(".")[2] if text.startswith("wod.") else text


def _kind(actor: Document) -> Kind:
    settings, kind = part(_system(actor), "settings"), text_of(actor.get("type")).lower()
    if kind == "pc":
        kind = text_of(settings.get("splat") or settings.get("game")).lower() or "vampire"
    if kind not in _KINDS:
        raise Refusal(phrase("import-other-creature", kind=kind[:40] or "?"))
    return _KINDS["ghoul" if _last(settings.get("variant")).lower() == "ghoul" else kind]


def _first_set(fields: Document, *keys: str) -> str:
    """The first of these fields that is not 0. Foundry's layouts keep a rating in different ones, and zero the rest."""
    texts = [text for key in keys if (text := text_of(fields.get(key)))]
    return next((text for text in texts if whole(text) != 0), "0" if texts else "")


def _rated(name: str, trait: Document, section: str, findings: Findings) -> None:
    """`value` is the dots. `total` includes temporary bonuses."""
    rating = _first_set(trait, "level", "value") if section == "background" else text_of(trait.get("value"))
    name, _, bracketed = _RENAMED.get(name, name).partition("(")
    specialties = text_of(trait.get("speciality")) or bracketed.rstrip(")")
    findings.entry(name.strip(), rating, section=section, specialties=specialties)


def _advantage(key: str, advantage: Document, findings: Findings) -> None:
    permanent = _first_set(advantage, "permanent", "value") or "0"
    temporary, label = text_of(advantage.get("temporary")), _last(advantage.get("label"))
    if key == "bloodpool":
        # Every actor has one, and a mortal's is empty.
        if findings.draft.kind != "mortal":
            findings.entry("vitae" if findings.draft.kind == "ghoul" else "blood", temporary)
    elif permanent == "0":
        return
    elif key == "willpower":
        findings.entry("willpower", permanent)
        findings.entry("current willpower", temporary)
    elif key in ("path", "humanity"):
        road = text_of(advantage.get("custom")) or label
        findings.entry("road", permanent, specialties="" if road == "path" else road[:1].upper() + road[1:])
    else:
        findings.entry(label if label in ("conviction", "instinct") else key, permanent, section="virtue")


def _items(items: list[Document], findings: Findings) -> None:
    if len(items) > MOST_ITEMS:
        raise too_much()
    for item in items:
        kind, name, system = text_of(item.get("type")), text_of(item.get("name")), _system(item)
        sort, key = _last(system.get("type")), text_of(system.get("id"))
        if kind == "Advantage":
            _advantage(key or name.lower(), system, findings)
        elif kind == "Ability" or (kind == "Trait" and sort.endswith("ability")):
            _rated(key if label_of(_RENAMED.get(key, key)) else _last(name), system, "ability", findings)
        elif sort == "disciplinepath" or (sort == "discipline" and mentions_a_path(name)):
            findings.hold("paths", name, text_of(system.get("value")))
        elif sort in ("merit", "flaw", "ritual"):
            findings.hold(f"{sort}s", name, _first_set(system, "level", "value"))
        elif sort in ("discipline", "background"):
            _rated(name, system, sort, findings)
        elif sort in _NOTED or (kind in _SLOTS and system.get("isnatural", system.get("natural"))):
            findings.note(name, "Foundry")
        elif kind in _SLOTS and system.get("isequipped", system.get("active")) and _is_free(kind, findings):
            findings.entry(_SLOTS[kind], name)
        elif kind in (*_SLOTS, "Item", "Fetish"):
            findings.hold("gear", name, text_of(system.get("quantity")) or "1")
        elif name:
            findings.skip(name)


def _is_free(kind: str, findings: Findings) -> bool:
    """A character wields one weapon and wears one armour. Any other is carried."""
    return not getattr(findings.draft, _SLOTS[kind])


def _biography(system: Document, findings: Findings) -> None:
    fields = part(system, "bio", "splatfields")
    facts = system | part(system, "bio") | {key: each.get("value") for key, each in _listed(fields)}
    for key in ("clan", "nature", "demeanor", "concept", "sire", "sect"):
        written = text_of(part(system, "custom").get(key)) or text_of(facts.get(key))
        findings.entry(key, _last(written).capitalize() if written.startswith("wod.") else written)
    for key in _STORIES:
        story = part(facts, key).get("notes", facts.get(key))
        if isinstance(story, str):
            words = findings.clean(html.unescape(re.sub(r"<[^<>]*+>", " ", re.sub(r"&#\d{8,}", "", story)))).split()
            findings.note(" ".join(words), "Foundry" if words else "")
    generation = text_of(facts.get("generation"))
    modifier = _first_set(system | part(fields, "generation"), "mod", "generationmod") or "0"
    if generation and findings.draft.kind == "vampire":
        base, lowered = whole(generation), whole(modifier.removeprefix("-"))
        if base is None or lowered is None:
            findings.skip(f"generation {generation} - {modifier}")
        else:
            findings.draft.generation = base + lowered if modifier.startswith("-") else base - lowered


def _health(health: Document, findings: Findings) -> None:
    for kind in ("bashing", "lethal", "aggravated"):
        findings.entry(kind, text_of(part(health, "damage").get(kind)))
    boxes = sum(whole(text_of(part(health, level).get("value", 1))) or 0 for level in _HEALTH_LEVELS)
    if boxes != len(PENALTIES):
        findings.entry("health", str(boxes))
