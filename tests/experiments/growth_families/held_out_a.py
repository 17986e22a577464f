"""The first half of the held-out families, with model-labelled classes of growth."""

import itertools
import math

import sympy

from succinct import NFA
from tests.experiments.growth_families.builders import (
    all_cycles,
    best_cycles,
    copies,
    cycle,
    explore,
    grown,
    multiples,
    rearrangements,
    span,
)
from tests.experiments.growth_families.sequences import (
    CONSTANT,
    DOUBLY,
    EXPONENTIAL,
    INTERMEDIATE,
    POLYNOMIAL,
)

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def modular_group(n):
    """Relations of ⟨s, t | s², t³⟩ whose prefixes all reduce to at most n letters."""

    def move(word, letter):
        word = (word + letter).removesuffix("ss").removesuffix("ttt")
        return word if len(word) <= n else None

    return explore("", "st", move)


def lamplighter(n):
    """A walker goes round a ring of n + 2 lamps, and comes home with all of them off."""
    lamps = n + 2

    def move(state, letter):
        place, lit = state
        return ((place + 1) % lamps, lit) if letter == "s" else (place, lit ^ 1 << place)

    return explore((0, 0), "st", move)


def hanoi(n):
    """Legal moves that carry n discs to the last peg. A letter names the peg that is not used."""

    def move(pegs, idle):
        one, other = (peg for peg in "abc" if peg != idle)
        for disc, peg in enumerate(pegs):
            if peg != idle:
                return pegs[:disc] + (other if peg == one else one) + pegs[disc + 1 :]
        return None

    return explore("a" * n, "abc", move, lambda pegs: pegs == "c" * n)


def disjoint_sets(n):
    """Two vectors of n bits with no 1 in the same place."""

    def move(state, bit):
        read, first = state
        if read < n:
            return read + 1, first + bit
        return (read + 1, first[1:]) if first and "0" in (first[0], bit) else None

    return explore((0, ""), "01", move, lambda state: state[0] == 2 * n)


def bounded_queue(n):
    """Runs of a queue of capacity n, in which no two b wait side by side."""

    def move(queue, letter):
        if letter.isupper():
            return queue[1:] if queue[:1] == letter.lower() else None
        return queue + letter if len(queue) < n and queue[-1:] + letter != "bb" else None

    return explore("", "abAB", move)


def wielandt(n):
    """The unary NFA whose matrix has the greatest exponent, (n - 1)² + 1."""
    moves = [(q, "a", (q + 1) % n) for q in range(n)] + [(n - 1, "a", 1)]
    return NFA.from_transitions(moves, initial=[0], final=[0])


def heisenberg(n):
    """The word problem of the Heisenberg group modulo 2n + 1."""
    m = 2 * n + 1

    def move(state, letter):
        x, y, z = state
        return ((x + 1) % m, y, z) if letter == "x" else (x, (y + 1) % m, (z + x) % m)

    return explore((0, 0, 0), "xy", move)


def triangles(n):
    """The words a^i b^j c^k whose exponents are the sides of a triangle, and at most n."""
    sides = itertools.product(span(1, n), repeat=2)
    return "|".join(
        f"a{{{i}}} b{{{j}}} c{{{abs(i - j) + 1},{min(n, i + j - 1)}}}" for i, j in sides
    )


def factors(n):
    word = "a" * n + "b" * n + "ab" * n
    moves = [(i, letter, i + 1) for i, letter in enumerate(word)]
    states = list(span(0, len(word)))
    return NFA.from_transitions(moves, initial=states, final=states)


def digit_sum(n):
    """Numerals of 2n digits in base 4 whose digits sum to 3n."""

    def move(state, digit):
        return (state[0] + 1, state[1] + int(digit)) if state[0] < 2 * n else None

    return explore((0, 0), "0123", move, lambda state: state == (2 * n, 3 * n))


def root_copies(n):
    return copies(grown(math.isqrt(2 * n + 9), "01", lambda _: True))


def landau_twice(n):
    period = all_cycles(best_cycles(n))
    return f"({period}) b ({period})"


def same_parts(n):
    """Two compositions of n, with parts written as a…ab, that are the same partition.

    Each partition of n has a state, and each state is a partition of at most n and two counts,
    so the size is exp(Θ(√n)).
    """

    def move(state, letter):
        read, part, parts = state
        if read == 2 * n or (letter == "a" and read % n == n - 1):
            return None
        if letter == "a":
            return (read + 1, part + 1, parts) if read < n or part < parts[-1] else None
        if read < n:
            return read + 1, 0, tuple(sorted((*parts, part)))
        if part not in parts:
            return None
        i = parts.index(part)
        return read + 1, 0, parts[:i] + parts[i + 1 :]

    return explore((0, 0, ()), "ab", move, lambda state: state[0] == 2 * n)


def overpartitions(n):
    """They grow as exp(π√n) / 8n (Hardy and Ramanujan)."""
    ways = [1] + [0] * n
    for part in span(1, n):
        for total in [*span(part, n), *reversed(span(part, n))]:
            ways[total] += ways[total - part]
    return ways[n]


def two_shuffles(n):
    """The word problem of S_k × S_m, with k and m the halves of n."""

    def move(rows, letter):
        row = rows[letter.isupper()]
        row = row[1:] + row[:1] if letter in "rR" else row[1::-1] + row[2:]
        return (rows[0], row) if letter.isupper() else (row, rows[1])

    return explore((LETTERS[: n // 2], LETTERS[n // 2 : n]), "rsRS", move)


def three_colours(n):
    return rearrangements("".join(sorted("abc"[i % 3] for i in range(n))))


def cube_free(word):
    return not any(word.endswith(word[-k:] * 3) for k in span(1, len(word) // 3))


def never_behind(word):
    return 2 * word.count("a") >= len(word)


def balanced(word):
    """Given that its prefixes are balanced: factors of one length differ by at most one 1."""
    for k in span(2, len(word) - 1):
        last = word[-k:].count("1")
        if any(abs(word.count("1", i, i + k) - last) > 1 for i in range(len(word) - k)):
            return False
    return True


def projective_line(n):
    """The cosets of Γ₀(n) in the modular group: n·∏(1 + 1/p) states."""
    units = [u for u in range(1, n) if math.gcd(u, n) == 1]

    def move(point, letter):
        x, y = point
        x, y = (-y, x) if letter == "s" else (x, x + y)
        return min((u * x % n, u * y % n) for u in units)

    return explore((0, 1), "st", move)


def perfect_shuffles(n):
    """The order of 2 modulo 2n + 1, which lies between log₂ n and 2n."""
    return explore(1, "a", lambda card, _: 2 * card % (2 * n + 1))


def fibonacci_factors(n):
    """There are n + 1 words, of length n."""
    word = "0"
    while len(word) < 8 * n:
        word = word.translate({ord("0"): "01", ord("1"): "0"})
    return "|".join(sorted({word[i : i + n] for i in range(len(word) - n)}))


def inside_a_ball(n):
    """Walks from the origin that return to it, in the positive octant of a ball of radius n."""

    def move(point, letter):
        axis, step = "xyz".index(letter.lower()), 1 if letter.islower() else -1
        after = (*point[:axis], point[axis] + step, *point[axis + 1 :])
        return after if after[axis] >= 0 and sum(k * k for k in after) <= n * n else None

    return explore((0, 0, 0), "xyzXYZ", move)


def prime_coins(n):
    """The last gap lies between the nth prime and the product of it and the next."""
    return "(" + "|".join(f"a^{{{sympy.prime(n + i)}}}" for i in range(3)) + ")*"


def numerals_below(n):
    """Binary numerals of the numbers below n³: of the order of log n states."""
    return explore(0, "01", lambda k, bit: min(2 * k + int(bit), n**3), lambda k: k < n**3)


CASES = {
    # Recurrent.
    # The window holds up to six 1s, so the size has degree 6.
    "window with six ones in all": ("Σ* 1 Σ^{n} & (0*1){0,6} 0*", span(1, 19), POLYNOMIAL, True),
    "lamplighter": (lamplighter, span(1, 12), EXPONENTIAL, True),
    "modular group": (modular_group, span(2, 24), EXPONENTIAL, True),
    "towers of Hanoi": (hanoi, span(1, 10), EXPONENTIAL, True),
    "disjoint sets": (disjoint_sets, span(1, 16), EXPONENTIAL, True),
    "queue without bb": (bounded_queue, span(1, 22), EXPONENTIAL, True),
    "window over short runs": ("Σ* 1 Σ^{n} & ~(Σ* (000|1111) Σ*)", span(3, 19), EXPONENTIAL, True),
    "window over a code": ("Σ* 0 Σ^{n} & (0|01|110)*", span(4, 19), EXPONENTIAL, True),
    "a long window or a short one": (
        "[abc]* a [ab]^{n} | [abc]* c [abc]^{n // 2}", span(1, 17), EXPONENTIAL, True,
    ),
    "no ab or ba at distance n": (
        "~([abc]* (a [abc]^{n} b | b [abc]^{n} a) [abc]*) & [abc]* cc",
        span(1, 10), EXPONENTIAL, True,
    ),
    "a third of a ternary window": (
        "[abc]* (a [abc]^{n // 3} b | b [abc]^{n // 3} a)", span(1, 24), EXPONENTIAL, True,
    ),
    "window or a cubic count": ("[ab]* ab [ab]^{n} | (c^{n^3})*", span(1, 23), EXPONENTIAL, True),
    "Wielandt": (wielandt, span(2, 24), POLYNOMIAL, True),
    "Heisenberg group": (heisenberg, span(1, 19), POLYNOMIAL, True),
    "triangles": (triangles, span(1, 24), POLYNOMIAL, True),
    "factors of three blocks": (factors, span(2, 24), POLYNOMIAL, True),
    "digit sum": (digit_sum, span(1, 24), POLYNOMIAL, True),
    "coins n^2+1 and n": ("(a^{n^2+1})* (a^{n})* b^{2n}", span(2, 24), POLYNOMIAL, True),
    "last n are sorted, three letters": (
        "[abc]* (a* b* c* & [abc]^{n})", span(2, 24), POLYNOMIAL, True,
    ),
    "cycles n and 3n+2": ("(a^{n})* & (a^{3n+2})*", span(1, 24), POLYNOMIAL, True),
    "base n modulo 3": (lambda n: multiples(3, n, "012"), span(3, 24), CONSTANT, True),
    # The first term contains the second.
    "absorbed repetition": ("Σ* 0110 Σ* | Σ* (011)^{n+1} Σ*", span(1, 24), CONSTANT, True),
    # 2^√n and Landau's function, exp(√(n ln n)).
    "copies of root length": (root_copies, span(1, 64), INTERMEDIATE, False),
    "threshold of 2^sqrt(5n/2)": (
        "(b* a)^{floor(3 * 2^(sqrt(5n/2)))} [ab]*", span(1, 60), INTERMEDIATE, False,
    ),
    "Landau twice": (landau_twice, span(5, 48), INTERMEDIATE, False),
    "Landau with primes only": (
        lambda n: all_cycles(best_cycles(n, powers=False)), span(2, 57), INTERMEDIATE, False,
    ),
    # Late changes of regime.
    "late: a fixed window grows": ("Σ* 01 Σ^{max(4, n-14)}", span(1, 24), EXPONENTIAL, False),
    "late: a ternary count overtakes": (
        "(b* a)^{max(20n^2 + n, 3^(n-10))} b*", span(1, 21), EXPONENTIAL, False,
    ),
    "late: a sparse window is capped": (
        "c^{10n} ([ab]* a [ab]^{min(n, 17)} & (b|ab)* a?)", span(1, 23), POLYNOMIAL, False,
    ),
    "late: the blocks stop growing": ("(a^{(min(n, 18))^2} b)^{n}", span(1, 24), POLYNOMIAL, False),
    # Other intermediate growth.
    "same partition twice": (same_parts, span(1, 24), INTERMEDIATE, False),
    # 2^π(n), and π(n) is about n / ln n.
    "a bit for each prime": (
        lambda n: f"Σ* 1 Σ^{{{sympy.primepi(n)}}}", span(2, 60), INTERMEDIATE, False,
    ),
    "overpartitions": (lambda n: cycle(overpartitions(n)), span(1, 24), INTERMEDIATE, False),
    # Exponential, and beyond.
    "tokens of three colours": (three_colours, span(2, 13), EXPONENTIAL, False),
    "two symmetric groups": (two_shuffles, span(2, 10), EXPONENTIAL, False),
    # There are exponentially many cube-free binary words (Brandenburg).
    "cube-free copies": (
        lambda n: copies(grown(n, "01", cube_free)), span(1, 22), EXPONENTIAL, False,
    ),
    "copies of ballot words": (
        lambda n: copies(grown(n, "ab", never_behind)), span(1, 17), EXPONENTIAL, False,
    ),
    "binomial cycle": ("(a^{binomial(3n+1, n) // (n+1)})* b", span(1, 8), EXPONENTIAL, False),
    # Their product is exp(n + o(n)), by the prime number theorem.
    "primes from n to 2n": (
        lambda n: all_cycles(sympy.primerange(n + 1, 2 * n + 1)), span(1, 15), EXPONENTIAL, False,
    ),
    "window of n / sqrt 2": ("Σ* 1 Σ^{floor(sqrt(n^2 / 2))}", span(1, 24), EXPONENTIAL, False),
    # The size is a Fibonacci number whose index is exponential in n.
    "sparse window of Fibonacci length": (
        "Σ* 1 Σ^{fibonacci(n)} & ~(Σ* 11 Σ*)", span(2, 8), DOUBLY, False,
    ),
    # Polynomial or bounded, with no short recurrence.
    "projective line": (projective_line, span(2, 64), POLYNOMIAL, False),
    "perfect shuffles": (perfect_shuffles, span(1, 64), POLYNOMIAL, False),
    "Fibonacci factors": (fibonacci_factors, span(1, 64), POLYNOMIAL, False),
    # There are about n³ / π² balanced words (Lipatov, Mignosi).
    "balanced copies": (lambda n: copies(grown(n, "01", balanced)), span(1, 21), POLYNOMIAL, False),
    "inside a ball": (inside_a_ball, span(1, 24), POLYNOMIAL, False),
    "three prime coins": (prime_coins, span(1, 64), POLYNOMIAL, False),
    "numerals below n^3": (numerals_below, span(2, 36), POLYNOMIAL, False),
    "n^3 sqrt n": ("((a^{n+1} b)^{n} c)^{floor(sqrt(n^3))}", span(1, 24), POLYNOMIAL, False),
    "base n modulo 18": (lambda n: multiples(18, n, "012"), span(3, 64), CONSTANT, False),
}  # fmt: skip
