"""Fifty families of languages that the fitter was developed on, with model-labelled classes."""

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


def universal_witness(n, tag):
    """The moves of Brzozowski's DFA: a is a cycle, b a transposition, and c sends n - 1 to 0."""
    images = {"a": [*range(1, n), 0], "b": [1, 0, *range(2, n)], "c": [*range(n - 1), 0]}
    return [((tag, q), c, (tag, image[q])) for c, image in images.items() for q in range(n)]


def witness_product(n):
    """Maslov's bound for concatenation, on 2n and n states: (4n - 1)·2^(n-1)."""
    moves = universal_witness(2 * n, "left") + universal_witness(n, "right")
    moves += [(p, c, ("right", 0)) for p, c, q in moves if q == ("left", 2 * n - 1)]
    return NFA.from_transitions(moves, initial=[("left", 0)], final=[("right", n - 1)])


def sparse_window(n):
    """The nth letter from the end is 1, and no n letters in a row hold more than six 1s.

    The word ends in #. There is a state for each window, so the sum of C(n, k) for k ≤ 6, and two
    more.
    """

    def move(window, letter):
        if window == "end":
            return None
        if letter == "#":
            return "end" if window >> (n - 1) else None
        window = (2 * window + int(letter)) % 2**n
        return window if window.bit_count() <= 6 else None

    return explore(0, "01#", move, lambda window: window == "end")


def reset_words(n):
    """The words that synchronise Černý's automaton: 2^n - n states."""
    everything = 2**n - 1

    def move(subset, letter):
        if letter == "a":
            return (subset << 1 & everything) | subset >> (n - 1)
        return subset & ~1 | (subset & 1) << 1

    return explore(everything, "ab", move, lambda subset: subset.bit_count() == 1)


def nested_brackets(depth):
    """Three kinds of bracket, nested to a bounded depth."""

    def move(stack, letter):
        if letter.islower():
            return stack + letter if len(stack) < depth else None
        return stack[:-1] if stack[-1:] == letter.lower() else None

    return explore("", "abcABC", move)


def smaller_first(n):
    """Two numerals of n bits, of which the first is the smaller."""

    def move(state, bit):
        read, first = state
        if read < n:
            return read + 1, first + bit
        if read == 2 * n or (first and bit < first[0]):
            return None
        if first is None or bit > first[0]:
            return read + 1, None
        return read + 1, first[1:]

    return explore((0, ""), "01", move, lambda state: state == (2 * n, None))


def last_letter_is_new(n):
    def move(state, letter):
        bit = 1 << LETTERS.index(letter)
        return state[0] | bit, not state[0] & bit

    return explore((0, False), LETTERS[:n], move, lambda state: state[1])


def ballots(n):
    """Three candidates get n votes each, and keep their order throughout the count."""

    def move(votes, letter):
        a, b, c = (count + (letter == name) for count, name in zip(votes, "abc", strict=True))
        return (a, b, c) if n >= a >= b >= c else None

    return explore((0, 0, 0), "abc", move, lambda votes: votes == (n, n, n))


def near_alternation(n):
    """The words within two edits of (ab)^n."""
    word = "ab" * n

    def move(row, letter):
        after = [min(row[0] + 1, 3)]
        for i, expected in enumerate(word):
            after.append(min(row[i] + (letter != expected), row[i + 1] + 1, after[i] + 1, 3))
        return tuple(after)

    start = tuple(min(i, 3) for i in span(0, len(word)))
    return explore(start, "ab", move, lambda row: row[-1] <= 2)


def rotations(n):
    word = "a" * n + "b" * n + "c" * n
    return "|".join(word[i:] + word[:i] for i in range(len(word)))


def closed_walks(n):
    """The walks of 2n steps in the square lattice that end where they began."""

    def move(state, step):
        left, x, y = state
        x, y = x + (step == "e") - (step == "w"), y + (step == "n") - (step == "s")
        return (left - 1, x, y) if abs(x) + abs(y) < left else None

    return explore((2 * n, 0, 0), "ensw", move, lambda state: state[0] == 0)


def smooth_root_modulus(n):
    return multiples(2 * math.floor(2 ** math.sqrt(2 * n)) + 1, 2)


def chrobak(n):
    """A quadratic tail and then the longest period that n unary states allow."""
    return f"b^{{{n * n // 2}}} ({all_cycles(best_cycles(n))})"


def distinct_parts(n):
    """The compositions of n into distinct parts, each written as a…ab.

    The state is a partition of at most n and a count, and the sets of parts below √n with equal
    sums are told apart, so the size is 2^Θ(√n).
    """

    def move(state, letter):
        left, part, used = state
        if left == 0:
            return None
        if letter == "a":
            return left - 1, part + 1, used
        if used >> part & 1:
            return None
        return left - 1, 0, (used | 1 << part) % 2 ** (left - 1)

    return explore((n, 0, 0), "ab", move, lambda state: state[:2] == (0, 0))


def few_ones(n):
    """No n letters in a row hold more than log₂ n ones: n^Θ(log n) states."""

    def move(window, bit):
        window = 2 * window + int(bit)
        return window % 2 ** (n - 1) if window.bit_count() < n.bit_length() else None

    return explore(0, "01", move, lambda _: True)


def plane_partitions(n):
    """MacMahon's numbers, which grow as exp(c·n^(2/3)) by Wright's theorem."""
    ways = [1] + [0] * n
    for part in span(1, n):
        for _, total in itertools.product(range(part), span(part, n)):
            ways[total] += ways[total - part]
    return ways[n]


def square_free(word):
    return all(word[-k:] != word[-2 * k : -k] for k in span(1, len(word) // 2))


def overlap_free(word):
    return all(word[-k - 1 :] != word[-2 * k - 1 : -k] for k in span(1, (len(word) - 1) // 2))


def proper_powers(n):
    """The words of length n that are not primitive. Even n takes about 3·2^(n/2) states."""
    roots = (w for p in sympy.primefactors(n) for w in itertools.product("01", repeat=n // p))
    return "|".join("".join(root) * (n // len(root)) for root in roots)


def schroeder(n):
    return sum(math.comb(n + k, 2 * k) * math.comb(2 * k, k) // (k + 1) for k in span(0, n))


def affine_group(n):
    """Compositions of maps x ↦ ux + v modulo n that are the identity: n·φ(n) states."""
    maps = {f"times {u}": (u, 0) for u in range(1, n) if math.gcd(u, n) == 1} | {"plus": (1, 1)}

    def move(state, letter):
        u, v = maps[letter]
        return u * state[0] % n, (u * state[1] + v) % n

    return explore((1, 0), list(maps), move)


def pisano(n):
    """The indices at which Fibonacci numbers modulo n start again. The period is at most 6n."""
    return explore((0, 1), "a", lambda pair, _: (pair[1], sum(pair) % n))


def thue_morse_factors(n):
    """Fewer than 4n words of length n."""
    word = "".join(str(i.bit_count() % 2) for i in range(16 * n))
    return "|".join(sorted({word[i : i + n] for i in range(15 * n)}))


def product_at_most(n):
    """The words whose numbers of a, b and c, each plus one, have a product of at most n.

    Two Parikh vectors may merge, but there are at most n·log²n of them, and a^i counts to n.
    """

    def move(counts, letter):
        after = tuple(k + (letter == name) for k, name in zip(counts, "abc", strict=True))
        return after if math.prod(after) <= n else None

    return explore((1, 1, 1), "abc", move, lambda _: True)


def close_coins(n):
    """Sums of the numbers from n to n + √n. The last gap is near n^1.5."""
    return "(" + "|".join(f"a^{{{n + i}}}" for i in span(0, math.isqrt(n))) + ")*"


CASES = {
    # Recurrent.
    "at most six ones in the window": (sparse_window, span(1, 21), POLYNOMIAL, True),
    "product of universal witnesses": (witness_product, span(3, 13), EXPONENTIAL, True),
    "reset words": (reset_words, span(2, 17), EXPONENTIAL, True),
    "three kinds of bracket": (nested_brackets, span(1, 10), EXPONENTIAL, True),
    "comparison of numerals": (smaller_first, span(1, 16), EXPONENTIAL, True),
    "last letter is new": (last_letter_is_new, span(1, 14), EXPONENTIAL, True),
    "ternary window without ab or cc": (
        "[abc]* (a [abc]^{n} a | b [abc]^{n} b) & ~([abc]* (ab|cc) [abc]*)",
        span(1, 12), EXPONENTIAL, True,
    ),
    "window over runs of two or more": (
        "Σ* 1 Σ^{n} & (000*|111*)*", span(2, 21), EXPONENTIAL, True,
    ),
    "three windows, overlapping letters": (
        "[abc]* (a [ab]^{n} | b [bc]^{n} | c [ac]^{n})", span(1, 15), EXPONENTIAL, True,
    ),
    "window, weight a multiple of three": (
        "Σ* 0 Σ^{n} & (0|10*10*1)*", span(1, 16), EXPONENTIAL, True,
    ),
    "three quarters of a window": ("Σ* 0 Σ^{3n // 4} 1", span(1, 22), EXPONENTIAL, True),
    "window after a square header": ("c^{n^2} [ab]* b [ab]^{n} a", span(1, 16), EXPONENTIAL, True),
    "ballots": (ballots, span(1, 24), POLYNOMIAL, True),
    "two edits": (near_alternation, span(3, 24), POLYNOMIAL, True),
    "rotations of three blocks": (rotations, span(1, 24), POLYNOMIAL, True),
    "closed walks": (closed_walks, span(1, 24), POLYNOMIAL, True),
    "coins 2n+1 and 3n+2": ("(a^{2n+1} | a^{3n+2})*", span(1, 24), POLYNOMIAL, True),
    "two ones in the last n, then 0": ("Σ* (Σ^{n} & 0*10*10*) 0", span(3, 24), POLYNOMIAL, True),
    "odd cycles in step": ("(a^{2n-1})* & (a^{2n+1})* & (a^{n})*", span(1, 24), POLYNOMIAL, True),
    "half as many blocks": ("(a^{n} b | c)^{n // 2 + 1}", span(1, 24), POLYNOMIAL, True),
    "base n modulo 4": (lambda n: multiples(4, n), span(2, 24), CONSTANT, True),
    # Every power of a starred language is that language.
    "power of a star": ("((ab|ba|aab)*)^{n}", span(1, 24), CONSTANT, True),
    # 2^√n and Landau's function, exp(√(n ln n)).
    "no ones above each other": (
        "~(Σ* 1 Σ^{floor(sqrt(7n/2))} 1 Σ*)", span(1, 64), INTERMEDIATE, False,
    ),
    "multiples of 2^sqrt(2n)": (smooth_root_modulus, span(1, 64), INTERMEDIATE, False),
    "Landau after a tail": (chrobak, span(2, 52), INTERMEDIATE, False),
    "Landau at 3n": (lambda n: all_cycles(best_cycles(3 * n)), span(1, 17), INTERMEDIATE, False),
    # Late changes of regime.
    "late: a window joins the coins": (
        "(c^{n} | c^{n+1})* | [ab]* a [ab]^{max(1, 2n-29)}", span(2, 22), EXPONENTIAL, False,
    ),
    "late: more blocks": ("(a^{2n} b)^{max(3, n-15)}", span(1, 24), POLYNOMIAL, False),
    "late: the lookback is capped": (
        "([ab]* a [ab]^{min(n, 11)} c)^{n // 2 + 1}", span(1, 16), POLYNOMIAL, False,
    ),
    "late: the coins stop growing": (
        "(a^{min(n, 18)} | a^{2 min(n, 18) - 1})*", span(2, 24), CONSTANT, False,
    ),
    # Other intermediate growth.
    "compositions into distinct parts": (distinct_parts, span(1, 44), INTERMEDIATE, False),
    "logarithmically many ones": (few_ones, span(2, 32), INTERMEDIATE, False),
    "plane partitions": (lambda n: cycle(plane_partitions(n)), span(1, 23), INTERMEDIATE, False),
    # Exponential, and beyond.
    "n tokens on 2n+1 cells": (
        lambda n: rearrangements("x" * n + "." * (n + 1)), span(1, 9), EXPONENTIAL, False,
    ),
    # n! / ⌈n/2⌉! states.
    "distinct tokens on half the cells": (
        lambda n: rearrangements(LETTERS[: n // 2].ljust(n)), span(2, 11), EXPONENTIAL, False,
    ),
    # There are exponentially many square-free ternary words (Brandenburg).
    "square-free copies": (
        lambda n: copies(grown(n, "abc", square_free)), span(1, 24), EXPONENTIAL, False,
    ),
    "proper powers": (proper_powers, span(2, 24), EXPONENTIAL, False),
    "Schröder cycle": (lambda n: cycle(schroeder(n)), span(1, 8), EXPONENTIAL, False),
    # The logarithm of lcm(F₁, …, Fₙ) is of order n² (Matiyasevich and Guy).
    "all Fibonacci cycles": (
        lambda n: all_cycles(map(sympy.fibonacci, span(1, n))), span(2, 9), EXPONENTIAL, False,
    ),
    "root many windows": (
        "([ab]* b [ab]^{n-1} c)^{floor(sqrt(2n))}", span(1, 15), EXPONENTIAL, False,
    ),
    "window of 2^(n/2)": ("Σ* 1 Σ^{floor(sqrt(2^n))}", span(1, 8), DOUBLY, False),
    # Polynomial or bounded, with no short recurrence.
    "affine group": (affine_group, span(2, 56), POLYNOMIAL, False),
    "Pisano period": (pisano, span(2, 64), POLYNOMIAL, False),
    "Thue–Morse factors": (thue_morse_factors, span(1, 64), POLYNOMIAL, False),
    # There are polynomially many overlap-free binary words (Restivo and Salemi).
    "overlap-free copies": (
        lambda n: copies(grown(n, "01", overlap_free)), span(1, 50), POLYNOMIAL, False,
    ),
    "bounded product of counts": (product_at_most, span(1, 64), POLYNOMIAL, False),
    "close coins": (close_coins, span(2, 64), POLYNOMIAL, False),
    "four cycles in a row": (lambda n: all_cycles(span(n, n + 3)), span(1, 24), POLYNOMIAL, False),
    "n^3 log n": ("((a^{n} b)^{n} c)^{ceil(n log2(n+1))}", span(1, 24), POLYNOMIAL, False),
    "base n modulo 20": (lambda n: multiples(20, n), span(2, 64), CONSTANT, False),
}  # fmt: skip
