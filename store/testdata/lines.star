# version1.db holds results of these cells and lines, so they must never change.

game = lines(cells = ["a", "b", "c", "d"], lines = [["a", "b"], ["a", "c"]])
