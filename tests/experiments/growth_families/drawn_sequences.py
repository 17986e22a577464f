"""Sequences of known growth with seeded constants and ranges, most of them without a recurrence.

The fitter was developed on these shapes, with other constants.
"""

import functools
import math
import random
from math import comb, factorial, gcd, isqrt, lcm, log, log2, sqrt

import sympy

from tests.experiments.growth_families import more_sequences
from tests.experiments.growth_families.more_sequences import summed
from tests.experiments.growth_families.sequences import (
    CONSTANT,
    EXPONENTIAL,
    INTERMEDIATE,
    POLYNOMIAL,
    Case,
    bits,
)

landau = functools.cache(more_sequences.landau)
phi, sigma, prime = sympy.totient, sympy.divisor_sigma, sympy.prime
fibonacci, partitions = sympy.fibonacci, sympy.partition


def root(n):
    return isqrt(n - 1) + 1


def smooth(d, m, b, s):
    return {
        POLYNOMIAL: [
            lambda n: isqrt(n ** (2 * d + 1)),
            lambda n: n**d * log2(n + s) + 1,
            lambda n: n**d * log(n + 1) ** 2 + 1,
            lambda n: n ** (d + 1) / log(n + 1),
            lambda n: n ** (d - 1) * factorial(n).bit_length(),
        ],
        INTERMEDIATE: [
            lambda n: b ** sqrt(m * n + s),
            lambda n: n * int(2 ** sqrt(m * n)),
            lambda n: 2 ** (n ** (2 / 3)),
            lambda n: 2 ** (n**0.75),
            lambda n: n ** log2(n),
            lambda n: n ** sqrt(n),
            lambda n: 2 ** (m * n / log2(n + 1)),
            lambda n: partitions(n + s),
        ],
        EXPONENTIAL: [
            summed(sympy.catalan),
            lambda n: comb(n + s, n // 2),
            lambda n: comb(n, n // 3),
            lambda n: sum(math.perm(n, k) for k in range(n + 1)),
            lambda n: n**n,
            sympy.bell,
            lambda n: sum(b ** gcd(n, k) for k in range(n)) // n,
            lambda n: int((1.3 + m / 7) ** n) + n**d,
            lambda n: factorial(n // 2 + 1),
        ],
    }


def stepwise(d, m, b, s):
    return {
        POLYNOMIAL: [
            lambda n: n**d * isqrt(m * n),
            lambda n: n**d * bits(n + s),
            lambda n: n * bits(n + s) ** 2,
            lambda n: b ** bits(n**d + s),
            lambda n: comb(n + root(n), 2),
            summed(bits),
        ],
        INTERMEDIATE: [
            lambda n: b ** isqrt(m * n + s),
            lambda n: n * 2 ** root(m * n),
            lambda n: fibonacci(isqrt(m * n) + 3),
            lambda n: factorial(isqrt(n) + 1),
            lambda n: n ** (n.bit_length() - 1),
            lambda n: 2 ** int(log2(n) ** 2),
            lambda n: comb(n, isqrt(n)),
            lambda n: 2 ** (n // n.bit_length() + 1),
        ],
        EXPONENTIAL: [
            lambda n: n**s * 2 ** int(n / (1 + 0.309 * m)),
            lambda n: 2**n * (bits(n) + 1),
            lambda n: 2 ** (n - isqrt(n)),
            lambda n: n**d * 2 ** (n // (m + 1)),
        ],
    }


def number_theoretic(d, m, b, s):
    return {
        POLYNOMIAL: [
            lambda n: lcm(n, 10 * m),
            lambda n: n ** (d - 1) * phi(n),
            lambda n: sigma(n, d),
            lambda n: prime(n) ** d,
            lambda n: n**d * n.bit_count(),
            lambda n: lcm(*range(n, n + d + 2)),
            lambda n: sympy.n_order(2, 2 * n + 1) * (2 * n + 1),
            summed(phi),
            summed(sympy.divisor_count),
        ],
        INTERMEDIATE: [
            lambda n: landau(n + 3 * s),
            lambda n: n * landau(n),
            lambda n: landau(n) + n * n,
            lambda n: lcm(*range(1, isqrt(4 * n) + 1)),
            lambda n: 2 ** sympy.primepi(n),
        ],
        EXPONENTIAL: [
            lambda n: lcm(*range(1, n + 1)),
            lambda n: math.prod(sympy.primerange(n + 1)),
            lambda n: lcm(n, int(fibonacci(n))),
            lambda n: 2**n * phi(n),
            lambda n: 2 ** phi(n),
            lambda n: 2 ** prime(n),
        ],
    }


def noisy(d, m, b, s):
    def blurred(size, spread):
        return lambda n: size(n) * math.exp(random.Random(f"{n} {d} {m} {s}").gauss(0, spread))

    return {
        POLYNOMIAL: [
            blurred(lambda n: 3 * (n + s) ** (d + m / 5), 0.03 * m),
            blurred(lambda n: n ** (d + 1) + 30 * b, 0.02 * m),
        ],
        INTERMEDIATE: [blurred(lambda n: 2 ** sqrt((m + 1) * n), 0.03 * d)],
        EXPONENTIAL: [
            blurred(lambda n: (1.15 + m / 8) ** n, 0.05 * d),
            blurred(lambda n: n**d * (1.15 + m / 10) ** n, 0.05 * (s + 1)),
        ],
    }


def changing(d, a, b, t):
    """The later law holds for n > t."""
    return {
        CONSTANT: [lambda n: 2 ** min(n, t), lambda n: min(n, t) ** d],
        POLYNOMIAL: [
            lambda n: 2 ** min(n, t) + a * n**d,
            lambda n: 2 ** min(n, t) * n,
            lambda n: 2**n if n <= t else a * n**d,
            lambda n: max(t, n) * n**d,
            lambda n: 2**n if n <= t else sum(comb(n, k) for k in range(5)),
            lambda n: comb(min(n, t), min(n, t) // 2) + a * n**d,
        ],
        EXPONENTIAL: [
            lambda n: a * n**d + b ** max(0, n - t),
            lambda n: max(a * n**d, a * t**d * b**n // b**t),
            lambda n: n**d * 2 ** max(0, n - t),
            lambda n: a * n**d + fibonacci(max(0, n - t) + 2),
            lambda n: a * n**d if n <= t else comb(n, n // 2),
            lambda n: isqrt(min(n, t) ** 5) << max(0, n - t),
        ],
    }


KINDS = [smooth, stepwise, number_theoretic, noisy, changing]
_LASTS = {POLYNOMIAL: [16, 24, 30, 40], INTERMEDIATE: [24, 36, 50, 64], EXPONENTIAL: [14, 20, 30]}


def drawn(kind, seed):
    pick = random.Random(seed).choice
    scale, slope, constant = pick([1, 1, 1, 2, 3, 4]), pick([0, 0, 0, 1, 2, 3]), pick([0, 1, 2, 5])
    d, m, b, s = pick([1, 2, 3]), pick([1, 1, 2, 3, 4, 5, 6]), pick([2, 2, 3]), pick([0, 0, 1, 2])
    if kind is changing:
        last, slope = pick([14, 16, 20, 24]), 0
        s = last - pick([4, 5, 6, 7])
    for growth, terms in kind(d, m, b, s).items():
        for index, term in enumerate(terms):

            def size(n, term=term):
                return scale * max(1, int(term(n))) + slope * n + constant

            if kind is not changing:
                most = pick([10**5, 10**6, 10**7])
                lasts = range(7, pick(_LASTS[growth]) + 1)
                last = next((n for n in lasts if size(n + 1) > most), lasts[-1])
            yield Case(f"{kind.__name__} {growth} {index}, seed {seed}", size, last, growth)
