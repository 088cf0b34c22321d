"""Plain data with one thing wrong in it, as a slip in a text editor might leave."""

import copy

VALUES = (-1, 0, 7, 10**6, 10**18, 1.5, True, "", "x", "\x1b[2J", "1/0", "A: b", [], [1], ["x"], {})


def spoiled(document, chance):
    document = copy.deepcopy(document)
    holder, key = chance.choice(list(_places(document)))
    match chance.randrange(6):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, dict):
            holder[chance.choice(["", "x", "9", f"{key}s"])] = holder.pop(key)
        case _:
            alike = [each for each in VALUES if type(each) is type(holder[key])]
            holder[key] = chance.choice(alike if alike and chance.random() < 0.8 else VALUES)
    return document


def _places(holder):
    for key, item in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(item, dict | list):
            yield from _places(item)
