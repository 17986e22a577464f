"""Sequences of known growth, and the scoring of the fitter on them."""

import functools
import math
import random
from collections import Counter
from typing import NamedTuple

import sympy

from succinct.experiments.growth import fit

CONSTANT, POLYNOMIAL, INTERMEDIATE = "constant", "polynomial", "intermediate"
EXPONENTIAL, DOUBLY = "exponential", "doubly-exponential"
NEXT_VALUES = 3


class Case(NamedTuple):
    name: str
    size: object
    last: int
    growth: str
    recurrent: bool = False  # it obeys a recurrence of low order throughout


def score(case):
    """Each of "right", "inconclusive" or "wrong class", and any fault of the formula."""
    ns = range(1, case.last + 1)
    found = fit(ns, [case.size(n) for n in ns])
    named = {case.growth: "right", "inconclusive": "inconclusive"}
    outcomes = [named.get(found.growth_class, "wrong class")]
    if found.closed_form is None:
        return outcomes + ["missing formula"] * case.recurrent
    later = range(case.last + 1, case.last + 1 + NEXT_VALUES)
    holds = all(found.formula.value(n) == case.size(n) for n in later)
    return [*outcomes, "formula" if holds else "wrong formula"]


def tally(cases):
    return Counter(outcome for case in cases for outcome in score(case))


def linear(coefficients, start):
    @functools.cache
    def term(n):
        if n <= len(start):
            return start[n - 1]
        return sum(c * term(n - back) for back, c in enumerate(coefficients, 1))

    return term


def noisy(size, spread):
    return lambda n: max(1, round(size(n) * math.exp(random.Random(n).gauss(0, spread))))


def bits(n):
    return (n - 1).bit_length()


def _distinct_partitions(n):
    ways = [1] + [0] * n
    for part in range(1, n + 1):
        for total in range(n, part - 1, -1):
            ways[total] += ways[total - part]
    return ways[n]


# The fitter was tuned on these, each at several lengths.
_DEVELOPMENT = [
    ("7", lambda n: 7, CONSTANT, True),
    ("n mod 3", lambda n: n % 3 + 2, CONSTANT, True),
    ("min(n, 3)", lambda n: min(n, 3), CONSTANT, True),
    ("3n+1", lambda n: 3 * n + 1, POLYNOMIAL, True),
    ("n^4 + 9", lambda n: n**4 + 9, POLYNOMIAL, True),
    ("n^2 // 4", lambda n: n * n // 4 + 1, POLYNOMIAL, True),
    ("n^2.5", lambda n: int(n**2.5), POLYNOMIAL, False),
    ("n^1.5 + 5", lambda n: int(n**1.5) + 5, POLYNOMIAL, False),
    ("(n+4)^3.3", lambda n: int((n + 4) ** 3.3), POLYNOMIAL, False),
    ("n^2 log n", lambda n: int(n * n * math.log2(n)) + 1, POLYNOMIAL, False),
    ("n log n", lambda n: int(n * math.log2(n)) + 2, POLYNOMIAL, False),
    ("n ceil(log n)", lambda n: n * bits(n) + 1, POLYNOMIAL, False),
    ("n^3 + n sqrt n", lambda n: n**3 + 7 * math.isqrt(n**3), POLYNOMIAL, False),
    ("sum of bits", lambda n: sum(k.bit_count() for k in range(n + 1)), POLYNOMIAL, False),
    ("3^bits", lambda n: sum(2 ** k.bit_count() for k in range(n)), POLYNOMIAL, False),
    ("n pi", lambda n: int(n * math.e * 3.1), POLYNOMIAL, False),
    ("n + divisors", lambda n: n * n + int(sympy.divisor_sigma(n)), POLYNOMIAL, False),
    ("prime", lambda n: int(sympy.prime(n)), POLYNOMIAL, False),
    ("sum of primes", lambda n: sum(sympy.primerange(sympy.prime(n) + 1)), POLYNOMIAL, False),
    ("noisy n^2", noisy(lambda n: 3 * n * n, 0.05), POLYNOMIAL, False),
    ("noisy n", noisy(lambda n: 9 * n + 5, 0.05), POLYNOMIAL, False),
    ("e^sqrt n", lambda n: int(math.exp(1.5 * n**0.5)), INTERMEDIATE, False),
    ("3^sqrt n", lambda n: math.ceil(3 ** (n**0.5)) + 1, INTERMEDIATE, False),
    ("2^n^(2/3)", lambda n: int(2 ** (n ** (2 / 3))), INTERMEDIATE, False),
    ("n^log n", lambda n: int(n ** math.log2(n)), INTERMEDIATE, False),
    ("n 4^sqrt n", lambda n: int(n * 4 ** (n**0.5)), INTERMEDIATE, False),
    ("distinct partitions", _distinct_partitions, INTERMEDIATE, False),
    ("3^n - 2^n", lambda n: 3**n - 2**n + 1, EXPONENTIAL, True),
    ("2^n + n^2", lambda n: 2**n + n * n, EXPONENTIAL, True),
    ("Fibonacci", linear([1, 1], [1, 2]), EXPONENTIAL, True),
    ("tribonacci", linear([1, 1, 1], [1, 2, 4]), EXPONENTIAL, True),
    ("2^(n//2)", lambda n: 2 ** (n // 2) + 1, EXPONENTIAL, True),
    ("1.3^n", lambda n: int(1.3**n) + 1, EXPONENTIAL, False),
    ("1.5^n + n^2", lambda n: int(1.5**n) + n * n, EXPONENTIAL, False),
    ("2^n / n", lambda n: 2**n // n + 1, EXPONENTIAL, False),
    ("Catalan", lambda n: math.comb(2 * n, n) // (n + 1), EXPONENTIAL, False),
    ("middle binomial", lambda n: math.comb(n, n // 2), EXPONENTIAL, False),
    ("2^n + prime", lambda n: 2**n + int(sympy.prime(n)), EXPONENTIAL, False),
    ("noisy 2^n", noisy(lambda n: 2**n, 0.2), EXPONENTIAL, False),
    ("noisy 1.4^n", noisy(lambda n: 5 * 1.4**n, 0.1), EXPONENTIAL, False),
    ("lcm", lambda n: math.lcm(*range(1, n + 1)), EXPONENTIAL, False),
    ("n!", math.factorial, EXPONENTIAL, False),
    ("Bell", lambda n: int(sympy.bell(n)), EXPONENTIAL, False),
    ("2^n^2", lambda n: 2 ** (n * n) + 1, EXPONENTIAL, True),
    ("n 3^n^2", lambda n: n * 3 ** (n * n), EXPONENTIAL, False),
]
DEVELOPMENT = [
    *(
        Case(f"{name}, to {last}", size, last, growth, recurrent)
        for name, size, growth, recurrent in _DEVELOPMENT
        for last in (12, 16, 24, 40)
    ),
    Case("2^2^n", lambda n: 2**2**n + 2, 7, DOUBLY, True),
    Case("3^Fibonacci", lambda n: 3 ** linear([1, 1], [1, 2])(n), 10, DOUBLY, True),
    Case(
        "Sylvester", lambda n: functools.reduce(lambda s, _: s * s - s + 1, range(n), 2), 8, DOUBLY
    ),
    Case("binomial(2^n, 2^(n-1))", lambda n: math.comb(2**n, 2 ** (n - 1)), 9, DOUBLY),
    Case("2^middle binomial", lambda n: 2 ** math.comb(n, n // 2), 12, DOUBLY),
    Case("2^n!", lambda n: 2 ** math.factorial(n), 7, "faster"),
    *(Case(f"log, to {last}", lambda n: bits(n) + 1, last, POLYNOMIAL) for last in (8, 16, 32)),
    *(Case(f"root, to {last}", math.isqrt, last, POLYNOMIAL) for last in (8, 15, 24, 35)),
    *(
        Case(f"3^isqrt, to {last}", lambda n: 3 ** math.isqrt(n), last, INTERMEDIATE)
        for last in (15, 24, 30, 60)
    ),
    *(
        Case(f"{name} after {change}", lambda n, c=change, f=size: f(n, c), 20, growth)
        for change in (5, 10, 13, 15, 17, 18, 19)
        for name, size, growth in [
            ("cubic, then 3^n", lambda n, c: n**3 if n <= c else 3**n, EXPONENTIAL),
            ("linear, then doubling", lambda n, c: 5 * min(n, c) << max(0, n - c), EXPONENTIAL),
            ("2^n, then linear", lambda n, c: 2 ** min(n, c) + 9 * max(0, n - c), POLYNOMIAL),
            ("square, then more", lambda n, c: n * n + (3 ** (n - c) if n > c else 0), EXPONENTIAL),
        ]
    ),
]
