"""More languages of known growth that the fitter was developed on."""

import itertools
import math

import sympy

from succinct import DFA
from tests.experiments.growth_families.languages import bits, cycles, words
from tests.experiments.growth_families.sequences import (
    CONSTANT,
    DOUBLY,
    EXPONENTIAL,
    INTERMEDIATE,
    POLYNOMIAL,
)


def upto(last, first=1, step=1):
    return range(first, last + 1, step)


def multiples(lengths):
    return " & ".join(f"(a^{{{length}}})*" for length in lengths) or "a*"


def landau_then_b(n):
    return f"({multiples(cycles(n))}) b"


def automaton(start, letters, move, accepts):
    """The states that `move` reaches. It returns None to reject."""
    states, seen, moves = [start], {start}, []
    for state in states:
        for letter in letters:
            if (after := move(state, letter)) is not None:
                moves.append((state, letter, after))
                if after not in seen:
                    seen.add(after)
                    states.append(after)
    final = [state for state in states if accepts(state)]
    return DFA.from_transitions(moves, initial=start, final=final, alphabet=letters)


def decimal_multiples(n):
    return automaton(0, "0123456789", lambda r, d: (10 * r + int(d)) % n, lambda r: r == 0)


def each_letter_once(n):
    letters = "abcdefghijklmnopqrstuvwxyz"[:n]
    return automaton(
        "", letters, lambda s, c: None if c in s else "".join(sorted(s + c)), lambda s: len(s) == n
    )


def unimodular(n):
    """Words whose product in SL(2, Z/n) is the identity: between 0.6·n³ and n³ states."""

    def move(m, letter):
        a, b, c, d = m
        return (
            (a, (a + b) % n, c, (c + d) % n) if letter == "r" else ((a + b) % n, b, (c + d) % n, d)
        )

    return automaton((1, 0, 0, 1), "lr", move, lambda m: m == (1, 0, 0, 1))


def half_ones(n):
    """Exactly half of the last n letters are 1, rounded down."""
    return "Σ* (" + "|".join(w for w in bits(n) if w.count("1") == n // 2) + ")"


def even_permutations(n):
    def move(p, letter):
        i = "abcdefg".index(letter)
        return (*p[:i], p[i + 1], p[i + 2], p[i], *p[i + 3 :])

    start = tuple(range(n))
    return automaton(start, "abcdefg"[: n - 2], move, lambda p: p == start)


def ternary_palindromes(n):
    return ["".join(w + w[::-1]) for w in itertools.product("abc", repeat=n)]


# A family, its range, its class, and whether it obeys a recurrence of low order throughout.
CASES = {
    "degree 6": ("(a^{binomial(n+5, 6)})* b", upto(14), POLYNOMIAL, True),
    "n^6 + n^3, seven points": ("(a^{n^3})* & (a^{n^3+1})*", upto(7), POLYNOMIAL, False),
    "(2n+1) 2^n": ("(a^{2^n})* & (a^{2n+1})*", upto(11), EXPONENTIAL, True),
    "n windows in a row": ("([ab]* a [ab]^{n} c)^{n}", upto(10), EXPONENTIAL, True),
    "2^sqrt(6n), steps": ("Σ* 0 Σ^{floor(sqrt(6n))}", upto(36), INTERMEDIATE, False),
    "2^sqrt(4n+1), steps": ("Σ* 0 Σ^{floor(sqrt(4n+1))} 0", upto(50), INTERMEDIATE, False),
    "2^sqrt(5n), smooth": ("(a^{floor(2^(sqrt(5n)))})* b", upto(28), INTERMEDIATE, False),
    "Landau to 35": (landau_then_b, upto(35), INTERMEDIATE, False),
    "Landau, every fourth": (landau_then_b, upto(56, 4, 4), INTERMEDIATE, False),
    "partitions": (lambda n: f"a^{{{sympy.partition(n)}}} b*", upto(32), INTERMEDIATE, False),
    "late: window opens": ("c^{2n^2} [ab]* a [ab]^{max(0, n-11)}", upto(20), EXPONENTIAL, False),
    "late: window stops": ("c^{7n} [ab]* b [ab]^{min(n, 12)}", upto(16), POLYNOMIAL, False),
    "late: overtaken": ("a^{max(40n^2, 2^n)} b", upto(16), EXPONENTIAL, False),
    "late: degree rises": ("a^{max(30n, n^3 - 200n)} b", upto(20), POLYNOMIAL, False),
    "lcm of odd numbers": (lambda n: multiples(upto(n, 1, 2)), upto(18), EXPONENTIAL, False),
    "lcm(n, 30)": ("(a^{n})* & (a^{30})*", upto(40), POLYNOMIAL, False),
    "decimal multiples": (decimal_multiples, upto(40, 2), POLYNOMIAL, False),
    "SL(2, Z/n)": (unimodular, upto(24, 2), POLYNOMIAL, False),
    "two prime cycles": (
        lambda n: multiples([sympy.prime(n), sympy.prime(n + 1)]), upto(20), POLYNOMIAL, False,
    ),
    "logarithmic window": ("c^{n} [ab]* a [ab]^{ceil(log2(n^2))}", upto(32), POLYNOMIAL, False),
    "n^2 log n": ("(a^{n^2} b)^{floor(log2(2n))}", upto(24), POLYNOMIAL, False),
    "n sqrt n": ("(a^{n} b)^{ceil(sqrt(n))}", upto(30), POLYNOMIAL, False),
    "half ones": (half_ones, upto(11, 2), EXPONENTIAL, False),
    "alternating group": (even_permutations, upto(8, 3), EXPONENTIAL, False),
    "Catalan cycle": ("(a^{binomial(2n, n) // (n+1)})* b", upto(11), EXPONENTIAL, False),
    "Fibonacci and n": ("(a^{fibonacci(n)})* & (a^{n})*", upto(18), EXPONENTIAL, False),
    "doubling window": ("Σ* 1 Σ^{2^n // 4}", upto(6), DOUBLY, False),
    "each letter once": (each_letter_once, upto(10), EXPONENTIAL, True),
    "ternary palindromes": (words(ternary_palindromes), upto(7), EXPONENTIAL, True),
    "w and its complement": (
        words(lambda n: [w + "c" + w.translate({48: 49, 49: 48}) for w in bits(n)]),
        upto(9), EXPONENTIAL, True,
    ),
    "window after 110": ("Σ* 110 Σ^{n}", upto(16), EXPONENTIAL, True),
    "no 0000": ("Σ* 0 Σ^{n} & ~(Σ* 0000 Σ*)", upto(15), EXPONENTIAL, True),
    "window, even ones": ("Σ* 1 Σ^{n} & (0*10*1)*0*", upto(12), EXPONENTIAL, True),
    "unequal n apart": ("Σ* (0 Σ^{n} 1 | 1 Σ^{n} 0) Σ*", upto(11), EXPONENTIAL, True),
    "a third of a window": ("Σ* 1 Σ^{2n // 3}", upto(20), EXPONENTIAL, True),
    "coins n and 2n+1": ("(a^{n} | a^{2n+1})* b", upto(14), POLYNOMIAL, True),
    "lcm(n, n+4)": ("(a^{n})* | (a^{n+4})* b", upto(28), POLYNOMIAL, True),
    "subsequence": ("(Σ* 0 Σ* 1)^{n} Σ*", upto(12), POLYNOMIAL, True),
    "no long run": ("~(Σ* (0^{n} | 1^{2n}) Σ*)", upto(12), POLYNOMIAL, True),
    "two thresholds and length": (
        "(Σ* 0)^{n} Σ* & (Σ* 1)^{n} Σ* & (Σ^{n})*", upto(12), POLYNOMIAL, True,
    ),
    "blocks of blocks": ("((a^{n} b)^{n} c)^{n // 2}", upto(20, 2), POLYNOMIAL, True),
    "last n are sorted": ("Σ* (0*1* & Σ^{n})", upto(14), POLYNOMIAL, True),
    "gcd with 6": (lambda n: f"(a^{{{math.gcd(n, 6)}}})* b", upto(24), CONSTANT, True),
    "absorbed": ("(0^{n} | 1 | 0)* 01", upto(10), CONSTANT, True),
}  # fmt: skip
