# version1.db holds results of this text, so it must never change.
# A game of points, whose position has every kind of value.

def start(coins = (1, 2), padding = 0):
    return {
        "row": list(coins),
        "lead": 0,
        "ballast": (None, True, False, -1, 300, 1 << 70, -(1 << 70), "x", "é" * padding, set([3, "a", 1]), {2: (), 1: []}),
    }

def moves(position, player):
    row, lead, ballast = position.values()
    if not row:
        return {}
    return {
        "left": {"row": row[1:], "lead": -lead - row[0], "ballast": ballast},
        "right": {"row": row[:-1], "lead": -lead - row[-1], "ballast": ballast},
    }

def result(position, player):
    return None if position["row"] else position["lead"]
