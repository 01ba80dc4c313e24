# Checks the four edges but allows a 2x2 of spaces inside (rule 5).
COLUMN = 8**99 // 511  # One bit a cell and nine bits a row, the ninth a margin.


def search(digits, filled, shapes):
    # A bit for each 2x2 window that holds a cell. Windows overhang the edges.
    covered = filled | filled << 1
    covered |= covered << 9
    bottom = (filled.bit_length() + 8) // 9 * 9
    edges = (511 | COLUMN * 257 | 511 << bottom) % 2 ** (bottom + 9)
    if not digits:
        return not edges & ~covered and shapes
    near = covered | covered >> 1
    near |= near >> 9
    gap = ~near & COLUMN * 255
    gap &= -gap
    for digit in sorted(set(digits)):
        for width in range(8, 0, -1):
            free = COLUMN * (2**width - 1) & ~near
            shape, reach = 0, gap
            for _ in range(int(digit, 16)):
                reach &= free & ~shape
                cell = reach & -reach
                shape |= cell
                reach |= cell << 9 | cell << 1 | cell >> 1
            rest = digits.replace(digit, "", 1)
            found = cell and search(rest, filled | shape, {**shapes, shape: digit})
            if found:
                return found


shapes = search(input(), 0, {})
for row in range(0, max(shapes).bit_length(), 9):
    cells = range(row, row + 8)
    print("".join(next((shapes[s] for s in shapes if s >> i & 1), " ") for i in cells))
