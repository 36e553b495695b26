"""Damage to JSON and TOML, and odd values that a schema allows."""

import copy

from msgspec import inspect

from fuzzing.text import ODD_NUMBERS, ODD_WORDS, odd_text, some

_FACTORS = -1, 0.1, 0.5, 2, 10
_LONGEST_VISITED = 6  # items of a list, or its glyphs would take most of a scene's damage


def _places(value, chance):
    """Each list or table within it, with a key."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    if isinstance(value, list):
        keys = chance.sample(keys, min(len(keys), _LONGEST_VISITED))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list) and key != "glyphs":
            yield from _places(value[key], chance)


def damage_tree(tree, chance):
    for _ in some(chance):
        if not (places := list(_places(tree, chance))):
            return
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        value, way = holder[key], chance.random()
        if way < 0.15:
            del holder[key]
        elif way < 0.2:
            holder[key] = copy.deepcopy(chance.choice((None, False, [], {}, other[other_key])))
        elif isinstance(value, bool):
            holder[key] = not value
        elif isinstance(value, int | float):
            odd = chance.choice(ODD_NUMBERS[:-2]) if way < 0.6 else value * chance.choice(_FACTORS)
            holder[key] = round(odd) if isinstance(value, int) and chance.random() < 0.7 else odd
        elif isinstance(value, str):
            alike = chance.choice([each[name] for each, name in places if name == key])
            holder[key] = chance.choice((odd_text(value, chance), copy.deepcopy(alike)))
        elif isinstance(value, list):
            holder[key] = chance.choice(([], value[::-1], value[:1], value[1:], value * 2))
        elif isinstance(value, dict) and isinstance(other, dict):
            value[other_key] = copy.deepcopy(other[other_key])


def add_allowed(table, kind, chance, words):
    """Sets one key, at some depth, to an extreme that the msgspec type `kind` allows.

    `words` lists likely strings, by key.
    """
    field = chance.choice(kind.fields)
    old = table.get(field.name)
    table[field.name] = _allowed(field.type, old, chance, words, field.name)


def _allowed(kind, old, chance, words, key):
    match kind:
        case inspect.UnionType(types):
            return _allowed(max(chance.choices(types, k=3), key=_worth), old, chance, words, key)
        case inspect.StructType():
            table = old if isinstance(old, dict) else {}
            for _ in some(chance):
                add_allowed(table, kind, chance, words)
            return table
        case inspect.DictType(_, values):
            table = old if isinstance(old, dict) else {}
            name = chance.choice(list(table) or words.get(key, ["extra"]))
            return table | {name: _allowed(values, table.get(name), chance, words, "color")}
        case inspect.ListType(item) | inspect.VarTupleType(item):
            items = old if isinstance(old, list) and old else [None] * chance.choice((1, 2, 8))
            return [_allowed(item, each, chance, words, key) for each in items]
        case inspect.TupleType(items):
            return [_allowed(item, None, chance, words, key) for item in items]
        case inspect.LiteralType(values):
            return chance.choice(values)
        case inspect.BoolType():
            return chance.random() < 0.5
        case inspect.IntType() | inspect.FloatType():
            least = next(n for n in (kind.ge, kind.gt, -1e9) if n is not None)
            most = next(n for n in (kind.le, kind.lt, 1e9) if n is not None)
            near = min(max(chance.choice(ODD_NUMBERS), least + 1e-9), most)
            number = chance.choice((least, most, near, near, chance.uniform(least, most)))
            return round(number) if isinstance(kind, inspect.IntType) else number
        case inspect.StrType():
            return chance.choice(words.get(key, ODD_WORDS))
    return old


def _worth(kind):
    """Nothing and `false` exercise the least."""
    return not isinstance(kind, inspect.NoneType | inspect.LiteralType)
