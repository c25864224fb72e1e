# version1.db holds results of this text, so it must never change.
# Kayles.

impartial = True

def start(first = 5, second = 3):
    return parts(first, second)

def moves(pins, player):
    return [parts(left, pins - taken - left) for taken in (1, 2) for left in range(pins - taken + 1)]
