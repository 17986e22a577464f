"""The second half of the held-out families, with model-labelled classes of growth."""

import itertools
import math

import sympy

from succinct import NFA
from tests.experiments.growth_families.builders import explore, span
from tests.experiments.growth_families.sequences import (
    CONSTANT,
    DOUBLY,
    EXPONENTIAL,
    INTERMEDIATE,
    POLYNOMIAL,
)

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def permuted(row, letter):
    """The letter r rotates a row, and any other swaps its first two items."""
    return row[1:] + row[:1] if letter == "r" else row[1::-1] + row[2:]


def mirrored(length, checked, ones=math.inf):
    """Words of a length that end in the reversal of their first `checked` bits.

    At most `ones` of those bits are 1.
    """

    def move(state, bit):
        read, stack = state
        if read < checked:
            return (read + 1, stack + bit) if (stack + bit).count("1") <= ones else None
        if read < length - checked:
            return read + 1, stack
        return (read + 1, stack[:-1]) if stack[-1:] == bit else None

    return explore((0, ""), "01", move, lambda state: state[0] == length)


def every_letter_no_stutter(n):
    """All n letters occur, and none twice in a row: n·2^(n-1) + 2 states."""

    def move(state, letter):
        seen, last = state
        return None if letter == last else (seen | 1 << LETTERS.index(letter), letter)

    return explore((0, ""), LETTERS[:n], move, lambda state: state[0] == 2**n - 1)


def ends_with_its_key(n):
    """The words w#uw with w of n bits. Each w has a matcher of n + 1 states."""

    def move(state, letter):
        key, matched = state
        if matched is None:
            if letter == "#":
                return (key, 0) if len(key) == n else None
            return (key + letter, None) if len(key) < n else None
        if letter == "#":
            return None
        text = key[:matched] + letter
        while not key.startswith(text):
            text = text[1:]
        return key, len(text)

    return explore(("", None), "01#", move, lambda state: state[1] == n)


def witness_star(n):
    """The star of a DFA with a cycle and a transposition: Maslov's bound, 3·2^(n-2) states."""
    moves = [(q, "a", (q + 1) % n) for q in range(n)]
    moves += [(q, "b", 1 - q if q < 2 else q) for q in range(n)]
    moves += [("start", c, q) for p, c, q in moves if p == 0]
    moves += [(p, c, 0) for p, c, q in moves if q == n - 1]
    return NFA.from_transitions(moves, initial=["start"], final=["start", n - 1])


def hard_core_ring(n):
    """A ring of n lamps is turned and toggled, and no neighbours are ever lit: Lucas numbers."""

    def move(ring, letter):
        if letter == "r":
            return ring[1:] + ring[0]
        return "10"[int(ring[0])] + ring[1:] if ring[1] == ring[-1] == "0" else None

    return explore("0" * n, "rt", move)


def free_group(n):
    """Relations of the free group of rank 2 that stay in the ball of radius n: 2·3^n states."""

    def move(word, letter):
        if word[-1:] == letter.swapcase():
            return word[:-1]
        return word + letter if len(word) < n else None

    return explore("", "abAB", move)


def one_error(n):
    """Two words of n bits that differ in exactly one place."""

    def move(state, bit):
        read, first, errors = state
        if read < n:
            return read + 1, first + bit, 0
        if not first or (errors and bit != first[0]):
            return None
        return read + 1, first[1:], errors + (bit != first[0])

    return explore((0, "", 0), "01", move, lambda state: state == (2 * n, "", 1))


def zeckendorf_multiples(n):
    """Multiples of n in Fibonacci numeration: 2n² live states (Charlier et al.)."""

    def move(state, digit):
        value, shifted, last = state
        bit = int(digit)
        return None if bit and last else ((value + shifted + bit) % n, (value + bit) % n, bit)

    return explore((0, 0, 0), "01", move, lambda state: state[0] == 0)


def crossing_counts(n):
    """The words a^i b^j c^k a^i b^j c^k with i + j + k = n."""
    halves = ("".join(w) for w in itertools.combinations_with_replacement("abc", n))
    return "|".join(half * 2 for half in halves)


def shuffle(first, second):
    """The interleavings of two words."""
    places = list(itertools.product(span(0, len(first)), span(0, len(second))))
    moves = [((i, j), first[i], (i + 1, j)) for i, j in places if i < len(first)]
    moves += [((i, j), second[j], (i, j + 1)) for i, j in places if j < len(second)]
    return NFA.from_transitions(moves, initial=[places[0]], final=[places[-1]])


def pipeline(n):
    """Runs of a line of four buffers, where two neighbours together hold at most n jobs."""

    def move(loads, letter):
        stage = int(letter)
        after = tuple(k + (i == stage) - (i == stage - 1) for i, k in enumerate(loads))
        fullest = max(map(sum, itertools.pairwise(after)))
        return after if min(after) >= 0 and fullest <= n else None

    return explore((0, 0, 0, 0), "01234", move)


def nth_root(n):
    """The words whose nth power is the identity of S₃. The size depends on n modulo 6."""

    def accepts(order):
        power = (0, 1, 2)
        for _ in range(n):
            power = tuple(order[i] for i in power)
        return power == (0, 1, 2)

    return explore((0, 1, 2), "rs", permuted, accepts)


def root_palindromes(n):
    half = math.isqrt(9 * n // 4)
    return mirrored(2 * half + 1, half)


def greatest_order(n, even=False):
    """The greatest order of a permutation of n points, or of an even one."""
    # An even permutation of even order needs a second cycle of even length, at best a swap.
    best = [1] * (n + 1)
    for p in sympy.primerange(3, n + 1):
        powers = [p**k for k in span(1, n.bit_length())]
        best = [
            max([best[room], *(q * best[room - q] for q in powers if q <= room)])
            for room in span(0, n)
        ]
    room = n - 2 * even
    twos = (2**k for k in span(1, n.bit_length()))
    return max([best[n], *(q * best[room - q] for q in twos if q <= room)])


def landau_and_threshold(n):
    """The number of a is a multiple of Landau's g(n), and there are fewer than n of b."""
    period = greatest_order(n)

    def move(state, letter):
        a, b = state
        if letter == "a":
            return (a + 1) % period, b
        return (a, b + 1) if b + 1 < n else None

    return explore((0, 0), "ab", move, lambda state: state[0] == 0)


def torus_walks(n):
    """Closed walks on a torus of side 39 that stay within n rows and columns of the start."""

    def move(point, step):
        x, y = point
        x, y = (x + (step == "e") - (step == "w")) % 39, (y + (step == "n") - (step == "s")) % 39
        return (x, y) if max(min(x, 39 - x), min(y, 39 - y)) <= n else None

    return explore((0, 0), "ensw", move)


def oscillating_tableaux(n):
    """Closed walks in Young's lattice through at most n cells: p(0) + … + p(n) + 1 states.

    A letter adds or removes a cell on a given diagonal.
    """
    steps = {f"{sign}{d}": (sign == "+", d) for sign in "+-" for d in span(1 - n, n - 1)}

    # A partition is the set of the numbers λᵢ - i, shifted by n and kept as a bit mask.
    def move(state, letter):
        cells, beads = state
        adds, diagonal = steps[letter]
        place = diagonal + n - 1
        if beads >> place & 3 != (1 if adds else 2) or cells + adds > n:
            return None
        return cells + (1 if adds else -1), beads ^ 3 << place

    return explore((0, 2**n - 1), list(steps), move)


def root_many_tokens(n):
    """Moves that restore ⌊√n⌋ tokens on n cells: C(n, ⌊√n⌋) = exp(Θ(√n log n)) states."""
    return explore(("x" * math.isqrt(n)).ljust(n), "rs", permuted)


def connected_graphs(n):
    """Lists of edges that connect n vertices. There is a state for each set partition."""
    edges = {f"{u}-{v}": (u, v) for u, v in itertools.combinations(range(n), 2)}

    def move(blocks, letter):
        low, high = sorted(blocks[v] for v in edges[letter])
        return blocks.replace(high, low)

    return explore(LETTERS[:n], list(edges), move, lambda blocks: blocks == "a" * n)


def involutions(n):
    """Cells are rotated, swapped, paired and parted, and end unpaired. About √(n!) states."""

    def move(mates, letter):
        if letter == "r":
            return tuple((m - 1) % n for m in mates[1:] + mates[:1])
        if letter == "s":
            return tuple(m ^ 1 if m < 2 else m for m in permuted(mates, "s"))
        return permuted(mates, "s") if max(mates[:2]) == 1 else None

    return explore(tuple(range(n)), "rsp", move)


def third_of_the_cells(n):
    """Moves that restore a row of n cells, a third of them full: C(n, ⌊n/3⌋) states."""
    return explore(("x" * (n // 3)).ljust(n), "rs", permuted)


def sylow_subgroup(n):
    """The word problem of a Sylow 2-subgroup of Sₙ, of order 2^(n - ones in the numeral of n)."""
    trees = [(n - n % 2 ** (k + 1), k) for k in range(n.bit_length()) if n >> k & 1]
    swaps = {f"{i}+{2**j}": (i, i + 2**j, i + 2 * 2**j) for i, k in trees for j in range(k)}

    def move(row, letter):
        left, middle, right = swaps[letter]
        return row[:left] + row[middle:right] + row[left:middle] + row[right:]

    return explore(LETTERS[:n], list(swaps), move)


def subspaces(n):
    """A subspace of F₂ⁿ is mapped and enlarged, and holds the first unit vector at the end.

    Rotation and a transvection generate GL(n, 2), so each of the 2^Θ(n²) subspaces has a state.
    """
    vectors = range(2**n)
    rotate = [v >> 1 | (v & 1) << (n - 1) for v in vectors]
    shear = [v ^ (v >> 1 & 1) for v in vectors]

    def move(space, letter):
        if letter == "e":
            return space | {v ^ 1 for v in space}
        return frozenset(map((rotate if letter == "r" else shear).__getitem__, space))

    return explore(frozenset([0]), "ert", move, lambda space: 1 in space)


def self_avoiding(n):
    """Self-avoiding walks of n steps.

    Staircases of n/3 steps are told apart by walks that turn back and run along them.
    """
    steps = {"e": 1, "w": -1, "n": 2 * n + 1, "s": -2 * n - 1}

    def move(path, letter):
        after = path[-1] + steps[letter]
        return (*path, after) if len(path) <= n and after not in path else None

    return explore((0,), "ensw", move, lambda path: len(path) > n)


def unbordered(n):
    """Unbordered words of length n.

    Take prefixes of n/3 bits that end in 1 and hold 000 at the start only. There are exponentially
    many, and 1…1u completes each of them but u.
    """

    def move(word, bit):
        return word + bit if len(word) < n else None

    def accepts(word):
        return len(word) == n and not any(word.endswith(word[:k]) for k in span(1, n // 2))

    return explore("", "01", move, accepts)


def calkin_wilf(n):
    """Closed walks in the tree of reduced fractions with terms up to n: about 6n²/π² states."""

    def move(fraction, letter):
        p, q = fraction
        after = {"l": (p, p + q), "r": (p + q, q), "L": (p, q - p), "R": (p - q, q)}[letter]
        return after if min(after) >= 1 and max(after) <= n else None

    return explore((1, 1), "lrLR", move)


def squares_modulo(n):
    """Binary numerals of the squares modulo n. At most n states, and n if n is an odd prime."""
    squares = {k * k % n for k in range(n)}
    return explore(0, "01", lambda rest, bit: (2 * rest + int(bit)) % n, squares.__contains__)


def multiplication_table(n):
    """The words a^i b^j c^(ij) with i and j at most n: 2n² + 3 states."""

    def move(state, letter):
        phase, i, j = state
        if letter == "c":
            left = j if phase == "c" else i * j
            return ("c", 0, left - 1) if left else None
        if letter == "a":
            return ("a", i + 1, 0) if phase == "a" and i < n else None
        return ("b", i, j + 1) if phase != "c" and i and j < n else None

    return explore(("a", 0, 0), "abc", move, lambda state: state == ("c", 0, 0))


def primitive_vectors(n):
    """Elementary maps that fix a unit vector of (Z/n)³: Jordan's totient J₃(n) states."""

    def move(vector, letter):
        x, y, z = vector
        return (y, z, x) if letter == "r" else ((x + y) % n, y, z)

    return explore((1, 0, 0), "rt", move)


def paperfolding_factors(n):
    """The factors of length n of the paperfolding word. There are 4n, from n = 7 on."""
    word = "".join(str(i // (i & -i) >> 1 & 1) for i in span(1, 48 * n))
    return "|".join(sorted({word[i : i + n] for i in range(47 * n)}))


def order_modulo_21(n):
    """The exponents k with n^k = 1 modulo 21. There are never more than six states."""
    return explore(1, "a", lambda power, _: power * n % 21)


CASES = {
    # Recurrent.
    # Each prefix with at most five 1s has a state, so the size has degree 6.
    "sparse palindromes": (lambda n: mirrored(2 * n, n, ones=5), span(1, 19), POLYNOMIAL, True),
    "every letter, no stutter": (every_letter_no_stutter, span(2, 12), EXPONENTIAL, True),
    "ends with its key": (ends_with_its_key, span(1, 12), EXPONENTIAL, True),
    "star of a witness": (witness_star, span(3, 18), EXPONENTIAL, True),
    "hard-core ring": (hard_core_ring, span(3, 23), EXPONENTIAL, True),
    "free group": (free_group, span(1, 9), EXPONENTIAL, True),
    "exactly one error": (one_error, span(2, 15), EXPONENTIAL, True),
    "window over blocks of three": ("(Σ^3)* (01|10) Σ^{n}", span(1, 24), EXPONENTIAL, True),
    "window over paired ones": ("Σ* 0 Σ^{n} & (0|11|101)*", span(3, 18), EXPONENTIAL, True),
    "two windows at once": ("Σ* 1 Σ^{2n} & Σ* 0 Σ^{n}", span(1, 8), EXPONENTIAL, True),
    "two ternary windows": (
        "[abc]* (a [ab]^{n} c | c [abc]^{n} b)", span(1, 12), EXPONENTIAL, True,
    ),
    "no ones n apart, then a run": (
        "~(Σ* 1 Σ^{n} 1 Σ*) & Σ* 0^{n}", span(1, 15), EXPONENTIAL, True,
    ),
    "Zeckendorf multiples": (zeckendorf_multiples, span(2, 24), POLYNOMIAL, True),
    "crossing counts": (crossing_counts, span(1, 24), POLYNOMIAL, True),
    "shuffle of two words": (
        lambda n: shuffle("ab" * n, "a" * n + "c" * n), span(1, 24), POLYNOMIAL, True,
    ),
    "pipeline": (pipeline, span(1, 15), POLYNOMIAL, True),
    "multiplication table": (multiplication_table, span(1, 24), POLYNOMIAL, True),
    "three ones in the last n": ("Σ* (Σ^{n} & (Σ* 1)^3 Σ*)", span(3, 24), POLYNOMIAL, True),
    "blocks and an even length": (
        "(a^{n} b^{n+1} | c)* & ([abc]^{2n})*", span(1, 24), POLYNOMIAL, True,
    ),
    "two forbidden factors": (
        "~(Σ* ((01)^{n} | 0^{n // 2 + 1} 11) Σ*)", span(2, 24), POLYNOMIAL, True,
    ),
    "nth root": (nth_root, span(1, 24), CONSTANT, True),
    # The first term contains the second.
    "absorbed power": ("(0|11|101)* | (0 101 | 11)^{n} 0*", span(1, 24), CONSTANT, True),
    # 2^√n and Landau's function, exp(√(n ln n)).
    "palindromes of root length": (root_palindromes, span(1, 64), INTERMEDIATE, False),
    "no run of 2^sqrt(3n)": (
        "~(Σ* 1^{ceil(2^(sqrt(3n)))} Σ*) & Σ* 0", span(1, 44), INTERMEDIATE, False,
    ),
    "Landau for even permutations": (
        lambda n: f"(a^{{{greatest_order(n, even=True)}}})*", span(3, 54), INTERMEDIATE, False,
    ),
    "Landau and a threshold": (landau_and_threshold, span(2, 30), INTERMEDIATE, False),
    # Late changes of regime.
    "late: a window opens beside blocks": (
        "(c^{n} d)^{n} | [ab]* a [ab]^{max(0, 2n-32)} b", span(1, 23), EXPONENTIAL, False,
    ),
    # The least length matters only once it passes the window, and then adds a state for each n.
    "late: the length outgrows the window": (
        "Σ* 1 Σ^{12} & Σ^{n} Σ*", span(1, 19), POLYNOMIAL, False,
    ),
    # Once the mirrored part is fixed, each further n adds two layers of 2^12 states.
    "late: only the ends are mirrored": (
        lambda n: mirrored(2 * n, min(n, 12)), span(1, 17), POLYNOMIAL, False,
    ),
    "late: the walks fill the torus": (torus_walks, span(1, 24), CONSTANT, False),
    # Other intermediate growth.
    "oscillating tableaux": (oscillating_tableaux, span(1, 24), INTERMEDIATE, False),
    "root many tokens": (root_many_tokens, span(2, 28), INTERMEDIATE, False),
    # A Fibonacci number whose index is about n^(2/3).
    "window of n^(2/3)": ("Σ* 10 Σ^{floor(n^(2/3))}", span(1, 60), INTERMEDIATE, False),
    # Exponential, and beyond.
    "connected graphs": (connected_graphs, span(2, 8), EXPONENTIAL, False),
    "involutions": (involutions, span(2, 11), EXPONENTIAL, False),
    "a third of the cells": (third_of_the_cells, span(3, 20), EXPONENTIAL, False),
    "Sylow subgroup": (sylow_subgroup, span(2, 18), EXPONENTIAL, False),
    "subspaces": (subspaces, span(1, 7), EXPONENTIAL, False),
    "self-avoiding walks": (self_avoiding, span(1, 10), EXPONENTIAL, False),
    "unbordered words": (unbordered, span(1, 16), EXPONENTIAL, False),
    "off-centre binomial cycle": (
        "(a^{binomial(2n, n-1)})* | b^{n}", span(1, 10), EXPONENTIAL, False,
    ),
    # Two to the power of the window's length, which is exponential.
    "window of (3/2)^n": ("Σ* 1 Σ^{3^n // 2^n}", span(1, 7), DOUBLY, False),
    # Polynomial or bounded, with no short recurrence.
    "Calkin–Wilf tree": (calkin_wilf, span(1, 64), POLYNOMIAL, False),
    "squares modulo n": (squares_modulo, span(2, 64), POLYNOMIAL, False),
    # A quadratic for each n modulo 3, and the least order is 7.
    "coins 2n, 2n+1 and 2n+3": ("(a^{2n} | a^{2n+1} | a^{2n+3})*", span(2, 24), POLYNOMIAL, False),
    "primitive vectors": (primitive_vectors, span(2, 32), POLYNOMIAL, False),
    "paperfolding factors": (paperfolding_factors, span(1, 56), POLYNOMIAL, False),
    "n log^2 n": ("(a^{n} b | c)^{ceil(log2(n+1)^2)}", span(1, 64), POLYNOMIAL, False),
    "n^2 sqrt n after coins": (
        "(a^{n} | a^{n+1})* (b a^{n^2})^{floor(sqrt(3n))}", span(2, 40), POLYNOMIAL, False,
    ),
    "order modulo 21": (order_modulo_21, span(1, 64), CONSTANT, False),
}  # fmt: skip
