import random

from derive.reading.tabular.integers import STEP, packed


def test_integers_past_64_bits_read_back_as_a_list_would():
    rng = random.Random(3)
    integers = [*range(50), *(rng.randint(-(10**25), 10**25) for _ in range(2 * STEP))]
    wide = packed([integers[:50], integers[50:]])
    assert (list(wide), len(wide), wide[-1]) == (integers, len(integers), integers[-1])
    for _ in range(50):
        ends = (rng.choice([None, STEP, rng.randint(-3 * STEP, 3 * STEP)]) for _ in range(2))
        rows = slice(*ends, rng.choice([1, 1, 97, -500]))
        assert wide[rows] == integers[rows]
