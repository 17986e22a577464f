"""Languages of known growth that the fitter was developed on."""

import functools
import itertools

import sympy

import succinct
from succinct import DFA, NFA
from tests.experiments.growth_families.more_sequences import landau
from tests.experiments.growth_families.sequences import (
    CONSTANT,
    DOUBLY,
    EXPONENTIAL,
    INTERMEDIATE,
    POLYNOMIAL,
)


def cycles(n):
    return [p**k for p, k in sympy.factorint(landau(n)).items()] or [1]


def landau_re(n):
    return "|".join(f"(a^{{{c}}})*" for c in cycles(n))


def landau_tail(n):
    return f"b^{{{n}}} ({landau_re(n)})"


def primes(n):
    return "|".join(f"(a^{{{sympy.prime(i)}}})*" for i in range(1, n + 1))


def lcm_upto(n):
    return "&".join(f"(a^{{{i}}})*" for i in range(1, n + 1))


def counters(k):
    def divides(n, letter):
        other = "[" + "abcdef"[:k].replace(letter, "") + "]"
        return f"(({other}*{letter})^{{{n}}})* {other}*"

    return lambda n: " & ".join(divides(n, letter) for letter in "abcdef"[:k])


def words(f):
    return lambda n: "|".join(f(n))


def bits(n):
    return ["".join(w) for w in itertools.product("01", repeat=n)]


def dyck(n):
    return functools.reduce(lambda r, _: f"(a{r}b)*", range(n), "")


def symmetric_group(n):
    orders = list(itertools.permutations(range(n)))
    moves = [(p, "a", p[1:] + p[:1]) for p in orders] + [(p, "b", p[1::-1] + p[2:]) for p in orders]
    return DFA.from_transitions(moves, initial=orders[0], final=[orders[0]], alphabet="ab")


def balanced(n):
    moves = [
        ((i, j), c, (i + (c == "0"), j + (c == "1")))
        for i in range(n + 1)
        for j in range(n + 1)
        for c in "01"
    ]
    return NFA.from_transitions(moves, initial=[(0, 0)], final=[(n, n)])


def missing(n):
    letters = "abcdefghijklmnopqrstuvwxyz"[:n]
    return succinct.parse(
        "|".join("(" + ("|".join(x for x in letters if x != c) or "ε") + ")*" for c in letters),
        alphabet=letters,
    )


def mismatches(n):
    moves = [
        ((i, e), c, (i + 1, e + (c != "a"))) for i in range(n) for e in range(3) for c in "ab"
    ] + [((0, 0), c, (0, 0)) for c in "ab"]
    return NFA.from_transitions(moves, initial=[(0, 0)], final=[(n, e) for e in range(3)])


CASES = [
    ("n^6 six counters", counters(6), 1, 9, POLYNOMIAL, False),
    ("n^6 cycle", "(a^{n^6})* b", 1, 11, POLYNOMIAL, True),
    ("n^3 three counters", counters(3), 1, 12, POLYNOMIAL, True),
    ("window at a multiple of n", "Σ* 1 Σ^{n-1} & (Σ^{n})*", 1, 12, POLYNOMIAL, True),
    (
        "window and counter",
        "(a|b|c)* a (a|b|c)^{n-1} & (((a|b)*c)^{n})* (a|b)*",
        1,
        11,
        EXPONENTIAL,
        False,
    ),
    ("n 2^n unary", "(a^{n 2^n})* | b", 1, 12, EXPONENTIAL, True),
    ("2^sqrt n", "Σ* 0 Σ^{ceil(sqrt(n))} 1", 1, 60, INTERMEDIATE, False),
    ("2^sqrt n + n", "2^{n} (0|1)* 1 (0|1)^{floor(sqrt(3n))}", 1, 45, INTERMEDIATE, False),
    ("2^sqrt n smooth", "(a^{ceil(2^(sqrt(n)))})*", 1, 30, INTERMEDIATE, False),
    ("Landau 24", landau_re, 1, 24, INTERMEDIATE, False),
    ("Landau 45", landau_re, 1, 45, INTERMEDIATE, False),
    ("Landau + n 17", landau_tail, 1, 17, INTERMEDIATE, False),
    ("Landau + n 27", landau_tail, 1, 27, INTERMEDIATE, False),
    ("Landau + n 50", landau_tail, 1, 50, INTERMEDIATE, False),
    (
        "late: cubic overtaken",
        "(a^{n^3})* | b (a|b)* a (a|b)^{max(0,n-5)}",
        1,
        19,
        EXPONENTIAL,
        False,
    ),
    ("late: capped window", "2^{n^2} (0|1)* 1 (0|1)^{min(n,11)}", 1, 15, POLYNOMIAL, False),
    ("late: wakes at 13", "2^{5n} (0|1)* 1 (0|1)^{max(0,2n-24)}", 1, 17, EXPONENTIAL, False),
    ("late: slope change", "0^{max(3n, n^2-11n)} 1", 1, 18, POLYNOMIAL, False),
    ("primorial", primes, 1, 7, EXPONENTIAL, False),
    ("lcm(1..n)", lcm_upto, 1, 16, EXPONENTIAL, False),
    ("ww", words(lambda n: [w + w for w in bits(n)]), 1, 8, EXPONENTIAL, True),
    (
        "palindromes, any parity",
        words(lambda n: [w for w in bits(n) if w == w[::-1]]),
        1,
        14,
        EXPONENTIAL,
        True,
    ),
    ("Dyck depth", dyck, 1, 10, POLYNOMIAL, True),
    ("symmetric group", symmetric_group, 2, 7, EXPONENTIAL, False),
    ("balanced", balanced, 1, 10, POLYNOMIAL, True),
    ("missing letter", missing, 1, 11, EXPONENTIAL, True),
    ("two mismatches", mismatches, 1, 16, POLYNOMIAL, True),
    ("1 in last n", "Σ* 1 (Σ|ε)^{n}", 1, 10, POLYNOMIAL, True),
    ("two 1s n apart at end", "Σ* 1 Σ^{n} 1 Σ^{n}", 1, 7, EXPONENTIAL, True),
    ("no 000", "Σ* 1 Σ^{n} & ~(Σ* 000 Σ*)", 1, 16, EXPONENTIAL, True),
    ("no 101", "Σ* 0 Σ^{n} & ~(Σ* 101 Σ*)", 1, 16, EXPONENTIAL, True),
    ("sparse 1s", "Σ* 1 Σ^{n} & 0*(1000 0*)*(ε|1|10|100)", 1, 24, EXPONENTIAL, True),
    ("three coins", "(a^{n}|a^{n+1}|a^{n+2})*", 2, 20, POLYNOMIAL, True),
    ("four coins", "(a^{n}|a^{n+1}|a^{n+2}|a^{n+3})*", 2, 24, POLYNOMIAL, True),
    ("lcm(n,n+2)", "(a^{n})*&(a^{n+2})*", 1, 16, POLYNOMIAL, True),
    ("lcm(n,n+3)", "(a^{n})*&(a^{n+3})*", 1, 24, POLYNOMIAL, True),
    ("star of window", "(Σ* 1 Σ^{n})*", 1, 12, EXPONENTIAL, True),
    ("a^n b^n star, factor", "Σ* (0^{n} 1)^{n} Σ*", 1, 10, POLYNOMIAL, True),
    ("2^(n^2/4)", "Σ* 1 Σ^{n^2//4}", 1, 7, EXPONENTIAL, False),
    ("doubly", "Σ* 1 Σ^{fibonacci(n)}", 1, 7, DOUBLY, False),
    ("n log n", "(0^{n} 1)^{ceil(log2(n+1))}", 1, 30, POLYNOMIAL, False),
    ("n^log n", "(a^{n^floor(log2(n))})*", 1, 20, INTERMEDIATE, False),
    ("bounded", "Σ* 1 Σ^{n % 5}", 1, 20, CONSTANT, True),
    ("collapses", "(0|1)^{n} (0|1)* | (0|1|ε)^{n}", 1, 8, CONSTANT, True),
    (
        "divisible by n, binary",
        lambda n: DFA.from_transitions(
            [(r, str(b), (2 * r + b) % n) for r in range(n) for b in (0, 1)], initial=0, final=[0]
        ),
        1,
        32,
        POLYNOMIAL,
        False,
    ),
]
