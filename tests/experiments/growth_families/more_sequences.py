"""More families of known growth that the fitter was developed on, in five sets."""

import functools
import math
import random

import sympy

from succinct import convert, parse
from tests.experiments.growth_families.sequences import (
    CONSTANT,
    DOUBLY,
    EXPONENTIAL,
    INTERMEDIATE,
    POLYNOMIAL,
    Case,
    linear,
)


def language(template, last, growth, recurrent):
    @functools.cache
    def size(n):
        return convert(parse(template, variables={"n": n}), "dfa").result.size

    return Case(template, size, last, growth, recurrent)


def landau(n):
    best = [1] * (n + 1)
    for prime in sympy.primerange(n + 1):
        powers = [prime**k for k in range(1, n.bit_length() + 1) if prime**k <= n]
        best = [
            max([best[total], *(best[total - p] * p for p in powers if p <= total)])
            for total in range(n + 1)
        ]
    return best[n]


def motzkin(n):
    return sum(math.comb(n, 2 * k) * math.comb(2 * k, k) // (k + 1) for k in range(n // 2 + 1))


def summed(term):
    return lambda n: sum(int(term(k)) for k in range(1, n + 1))


FIRST = [
    language("Σ* 1 Σ^{n} 1", 12, EXPONENTIAL, True),
    language("Σ* 1 Σ^{n} 0 Σ*", 10, EXPONENTIAL, True),
    language("(0|(01*)^{n-1}0)*", 12, EXPONENTIAL, True),
    language("Σ* 11 Σ^{n}", 14, EXPONENTIAL, True),
    language("(0|10)* & Σ* 1 Σ^{n}", 12, EXPONENTIAL, True),
    language("Σ* 1 (ΣΣ)^{n//2}", 12, EXPONENTIAL, True),
    language("~(Σ* 1 Σ^{n} 1 Σ*)", 10, EXPONENTIAL, True),
    language("(0^{2^n})* | (0^{n})*", 13, EXPONENTIAL, False),
    language("(0^{n} | 0^{n+1})*", 14, POLYNOMIAL, True),
    language("(0^{n})* & (0^{n+1})* & (0^{n+2})*", 20, POLYNOMIAL, True),
    language("Σ* 0^{n} 1^{n} Σ*", 10, POLYNOMIAL, True),
    language("(0*1)^{n} 0* & (1*0)^{n} 1*", 12, POLYNOMIAL, True),
    language("(0^{n(n+1)/2})* 1", 12, POLYNOMIAL, True),
    language("Σ* 1 Σ^{floor(sqrt(n))}", 50, INTERMEDIATE, False),
    language("Σ* 1 Σ^{ceil(log2(n))}", 40, POLYNOMIAL, False),
    language("(0^{n % 4 + 1})*", 16, CONSTANT, True),
    Case("n^6", lambda n: n**6, 12, POLYNOMIAL, True),
    Case("n 2^n", lambda n: n * 2**n, 12, EXPONENTIAL, True),
    Case("2^sqrt n", lambda n: math.ceil(2 ** math.sqrt(n)), 30, INTERMEDIATE),
    Case("Landau", landau, 40, INTERMEDIATE),
    Case("n^3, overtaken at 17", lambda n: max(n**3, 2**n // 16), 20, EXPONENTIAL),
    Case("3^n, capped at 14", lambda n: min(3**n, 20_000 * n * n), 20, POLYNOMIAL),
    Case("partitions", lambda n: int(sympy.partition(n)), 30, INTERMEDIATE),
    Case("5^n^0.6", lambda n: round(5 ** (n**0.6)), 20, INTERMEDIATE),
    Case("Motzkin", motzkin, 16, EXPONENTIAL),
    Case("n^n", lambda n: n**n, 12, EXPONENTIAL),
    Case("derangements", lambda n: int(sympy.subfactorial(n)) + 1, 14, EXPONENTIAL),
    Case("binomial(3n, n)", lambda n: math.comb(3 * n, n), 12, EXPONENTIAL),
    Case("40 · 1.2^n", lambda n: round(40 * 1.2**n), 24, EXPONENTIAL),
    Case("Padovan", linear([0, 1, 1], [1, 1, 2]), 20, EXPONENTIAL, True),
    Case("Pell", linear([2, 1], [1, 2]), 10, EXPONENTIAL, True),
    Case("n^2 2^n + n", lambda n: n * n * 2**n + n, 16, EXPONENTIAL, True),
    Case("3^n - n^3", lambda n: 3**n - n**3 + 1, 14, EXPONENTIAL, True),
    Case("2^(n(n+1)/2)", lambda n: 2 ** (n * (n + 1) // 2), 10, EXPONENTIAL, True),
    Case("2^(2^n - 1) + 2^n", lambda n: 2 ** (2**n - 1) + 2**n, 8, DOUBLY, True),
    Case(
        "trees by height",
        lambda n: functools.reduce(lambda t, _: t * t + 1, range(n), 1),
        8,
        DOUBLY,
    ),
    Case("n^3 // 3", lambda n: n**3 // 3 + 1, 16, POLYNOMIAL, True),
    Case("binomial(n+4, 4)", lambda n: math.comb(n + 4, 4), 10, POLYNOMIAL, True),
    Case("sum of totients", summed(sympy.totient), 30, POLYNOMIAL),
    Case("sum of divisor counts", summed(sympy.divisor_count), 30, POLYNOMIAL),
    Case("n^3.5", lambda n: math.isqrt(n**7), 16, POLYNOMIAL),
    Case("(n log n)^2", lambda n: round((n * math.log(n + 1)) ** 2) + 1, 20, POLYNOMIAL),
]

SECOND = [
    language("Σ* 101 Σ^{n}", 14, EXPONENTIAL, True),
    language("Σ* 0 Σ^{n} & Σ* 1 Σ^{n+1}", 10, EXPONENTIAL, True),
    language("(0|1|2)* 2 (0|1)^{n}", 10, POLYNOMIAL, True),
    language("(0|1|2)* 0 (0|1|2)^{n} | (0|1|2)* 1 (0|1|2)^{n} 1", 8, EXPONENTIAL, True),
    language("(Σ* 1 Σ^{n}) & (Σ^{3})*", 12, EXPONENTIAL, True),
    language("Σ^{n} 1 Σ* & Σ* 1 Σ^{n}", 10, EXPONENTIAL, True),
    language("(0^{n^2} | 0^{n+1})*", 12, POLYNOMIAL, True),
    language("(0^{2n})* | (0^{3n+1})*", 16, POLYNOMIAL, True),
    language("((0*1)^{n})* 0* & ((1*0)^{n^2})* 1*", 9, POLYNOMIAL, True),
    language("(0|ε)^{n} (1|ε)^{2n}", 8, POLYNOMIAL, True),
    language("(0^{n} 1)^{n}", 8, POLYNOMIAL, True),
    language("Σ* 1 Σ^{ceil(sqrt(2n))}", 40, INTERMEDIATE, False),
    language("(0^{n})* & (0^{12})*", 24, POLYNOMIAL, False),
    language("0^{n % 2} 1*", 10, CONSTANT, True),
    Case("n^6 + n^5", lambda n: n**6 + n**5, 10, POLYNOMIAL, True),
    Case("n^7.5", lambda n: math.isqrt(n**15), 14, POLYNOMIAL),
    Case("(n+1) 2^n - n", lambda n: (n + 1) * 2**n - n, 12, EXPONENTIAL, True),
    Case("5 · 2^sqrt n", lambda n: int(5 * 2 ** math.sqrt(n)), 22, INTERMEDIATE),
    Case("Landau + n", lambda n: landau(n) + n, 32, INTERMEDIATE),
    Case("9n, doubling from 14", lambda n: 9 * n if n < 14 else 2 ** (n - 6), 20, EXPONENTIAL),
    Case("2^n, square from 19", lambda n: 2**n if n < 19 else 999 * n * n, 22, POLYNOMIAL),
    Case("sum of partitions", summed(sympy.partition), 24, INTERMEDIATE),
    Case("e^(3 n^(1/3))", lambda n: round(math.exp(3 * n ** (1 / 3))), 30, INTERMEDIATE),
    Case(
        "Delannoy",
        lambda n: sum(math.comb(n, k) ** 2 * 2**k for k in range(n + 1)),
        12,
        EXPONENTIAL,
    ),
    Case("necklaces", lambda n: sum(2 ** math.gcd(n, k) for k in range(n)) // n, 18, EXPONENTIAL),
    Case("(2n-1)!!", lambda n: math.prod(range(1, 2 * n, 2)), 12, EXPONENTIAL),
    Case("primorial", lambda n: int(sympy.primorial(n)), 16, EXPONENTIAL),
    Case("1.7^n + 9n", lambda n: int(1.7**n) + 9 * n, 20, EXPONENTIAL),
    Case("Lucas + 1", lambda n: int(sympy.lucas(n)) + 1, 12, EXPONENTIAL, True),
    Case("Jacobsthal", linear([1, 2], [1, 3]), 10, EXPONENTIAL, True),
    Case("4^n - 3^n + 2^n", lambda n: 4**n - 3**n + 2**n, 12, EXPONENTIAL, True),
    Case("3^(n//3) + n", lambda n: 3 ** (n // 3) + n, 24, EXPONENTIAL, True),
    Case("3^(n^2 - n) + 1", lambda n: 3 ** (n * n - n) + 1, 8, EXPONENTIAL, True),
    Case("2^3^n", lambda n: 2**3**n, 6, DOUBLY, True),
    Case("n 2^2^n", lambda n: n * 2**2**n, 9, DOUBLY),
    Case("sum of roots", summed(math.isqrt), 30, POLYNOMIAL),
    Case("log n!", lambda n: math.factorial(n).bit_length(), 24, POLYNOMIAL),
    Case("sum of divisor sums", summed(sympy.divisor_sigma), 20, POLYNOMIAL),
    Case("n^3 / log n", lambda n: int(n**3 / math.log(n + 1)), 16, POLYNOMIAL),
    Case("round(n^2 / 12)", lambda n: ((n + 3) ** 2 + 6) // 12, 24, POLYNOMIAL, True),
]

THIRD = [
    language("Σ* (00|11) Σ^{n}", 12, EXPONENTIAL, True),
    language("Σ* 1 Σ^{2n} 0", 7, EXPONENTIAL, True),
    language("Σ* 1 Σ^{n} | Σ* 0^{n}", 12, EXPONENTIAL, True),
    language("(1|01)* 0 (Σ 1*)^{n}", 12, POLYNOMIAL, True),
    language("~(Σ* 0 Σ^{n} 0 Σ*) & ~(Σ* 111 Σ*)", 14, EXPONENTIAL, True),
    language("(0^{n+2} | 0^{2n+3})*", 12, POLYNOMIAL, True),
    language("(0^{n^3})* | (0^{n^2})* 1", 10, POLYNOMIAL, True),
    language("(Σ^{n})* & ((0*1)^{n+1})* 0*", 10, POLYNOMIAL, True),
    language("(0^{fibonacci(n+2)})* 1^{n}", 14, EXPONENTIAL, True),
    language("0^{n log2(2^n) // 5} 1", 24, POLYNOMIAL, True),
    language("Σ* 0 Σ^{floor(2 sqrt(n))}", 30, INTERMEDIATE, False),
    language("(01)^{min(n, 4)} Σ*", 14, CONSTANT, True),
    Case("2 n^6 + 3", lambda n: 2 * n**6 + 3, 11, POLYNOMIAL, True),
    Case("n 2^(n-1) + 2", lambda n: n * 2 ** (n - 1) + 2, 10, EXPONENTIAL, True),
    Case("2^sqrt(n+3)", lambda n: round(2 ** math.sqrt(n + 3)), 36, INTERMEDIATE),
    Case("Landau at 2n", lambda n: landau(2 * n), 28, INTERMEDIATE),
    Case("n^4, tripling from 15", lambda n: n**4 if n < 15 else 3 ** (n - 4), 21, EXPONENTIAL),
    Case("4^n, cubic from 12", lambda n: 4**n if n < 12 else 9999 * n**3, 16, POLYNOMIAL),
    Case("partitions of 2n", lambda n: int(sympy.partition(2 * n)), 16, INTERMEDIATE),
    Case("n^sqrt n", lambda n: round(n ** math.sqrt(n)), 20, INTERMEDIATE),
    Case("Franel", lambda n: sum(math.comb(n, k) ** 3 for k in range(n + 1)), 12, EXPONENTIAL),
    Case("e^n", lambda n: round(math.exp(n)), 14, EXPONENTIAL),
    Case("3^n / n^2", lambda n: 3**n // n**2, 18, EXPONENTIAL),
    Case("2^n log n", lambda n: 2**n * n.bit_length(), 20, EXPONENTIAL),
    Case("labelled trees", lambda n: (n + 1) ** (n - 1), 12, EXPONENTIAL),
    Case("Narayana's cows", linear([1, 0, 1], [1, 2, 3]), 16, EXPONENTIAL, True),
    Case("n Fibonacci", lambda n: n * int(sympy.fibonacci(n)), 16, EXPONENTIAL, True),
    Case("5^n + (-2)^n", lambda n: 5**n + (-2) ** n, 9, EXPONENTIAL, True),
    Case("2^binomial(n, 3) + 1", lambda n: 2 ** math.comb(n, 3) + 1, 10, EXPONENTIAL, True),
    Case("3^2^n - 1", lambda n: 3**2**n - 1, 7, DOUBLY, True),
    Case("2^2^n / 2^n", lambda n: 2 ** (2**n - n), 10, DOUBLY, True),
    Case(
        "points in a disc",
        lambda n: sum(2 * math.isqrt(n * n - k * k) + 1 for k in range(-n, n + 1)),
        20,
        POLYNOMIAL,
    ),
    Case("prime squared", lambda n: int(sympy.prime(n)) ** 2, 24, POLYNOMIAL),
    Case("n^e", lambda n: round(n**math.e) + 2, 15, POLYNOMIAL),
    Case("merge sort", summed(lambda k: k.bit_length()), 24, POLYNOMIAL),
    Case("n^5 + 50 n^2", lambda n: n**5 + 50 * n * n, 12, POLYNOMIAL, True),
]

FOURTH = [
    language("Σ* 010 Σ^{n}", 14, EXPONENTIAL, True),
    language("Σ* 1 Σ^{n} 00", 10, EXPONENTIAL, True),
    language("(0|11)* & Σ* 0 Σ^{n}", 14, EXPONENTIAL, True),
    language("~(Σ* 1 Σ^{n}) 1", 10, EXPONENTIAL, True),
    language("(0^{3^n} | 1^{n})*", 8, EXPONENTIAL, True),
    language("(0^{n} | 0^{3n+1})*", 12, POLYNOMIAL, True),
    language("(0^{n} 1^{n} 0)^{n+1}", 9, POLYNOMIAL, True),
    language("(0^{2n})* & (0^{2n+2})*", 10, POLYNOMIAL, True),
    language("0^{n^2 // 3} 1^{n}", 18, POLYNOMIAL, True),
    language("(0^{floor(sqrt(n^5))})*", 18, POLYNOMIAL, False),
    language("(0^{binomial(2n, n)})*", 9, EXPONENTIAL, False),
    language("1^{n % 3} Σ*", 12, CONSTANT, True),
    Case("(n+1)^6", lambda n: (n + 1) ** 6, 12, POLYNOMIAL, True),
    Case("3n 2^n - 1", lambda n: 3 * n * 2**n - 1, 11, EXPONENTIAL, True),
    Case("2^sqrt(3n)", lambda n: int(2 ** math.sqrt(3 * n)) + 1, 24, INTERMEDIATE),
    Case("Landau + 1", lambda n: landau(n) + 1, 56, INTERMEDIATE),
    Case("n^2, 2^n from 16", lambda n: n * n if n < 16 else 2**n, 22, EXPONENTIAL),
    Case(
        "Fibonacci, linear from 17",
        lambda n: int(sympy.fibonacci(n)) if n < 17 else 99 * n,
        20,
        POLYNOMIAL,
    ),
    Case("partitions of n + 5", lambda n: int(sympy.partition(n + 5)), 25, INTERMEDIATE),
    Case("n^ln n", lambda n: round(4 * n ** math.log(n)), 24, INTERMEDIATE),
    Case(
        "Apéry",
        lambda n: sum((math.comb(n, k) * math.comb(n + k, k)) ** 2 for k in range(n + 1)),
        10,
        EXPONENTIAL,
    ),
    Case("pi^n / n", lambda n: round(math.pi**n / n), 14, EXPONENTIAL),
    Case(
        "involutions",
        lambda n: sum(math.comb(n, 2 * k) * math.prod(range(1, 2 * k, 2)) for k in range(n)),
        16,
        EXPONENTIAL,
    ),
    Case("2^n sqrt n", lambda n: math.isqrt(n * 4**n), 15, EXPONENTIAL),
    Case("sum of Catalan numbers", summed(sympy.catalan), 14, EXPONENTIAL),
    Case("tetranacci", linear([1, 1, 1, 1], [1, 2, 4, 8]), 16, EXPONENTIAL, True),
    Case("2 · 3^n + n^2", lambda n: 2 * 3**n + n * n, 12, EXPONENTIAL, True),
    Case("by parity", lambda n: 3**n if n % 2 else n**2, 16, EXPONENTIAL, True),
    Case("2^(n^3) + 2", lambda n: 2**n**3 + 2, 9, EXPONENTIAL, True),
    Case("2^Lucas", lambda n: 2 ** int(sympy.lucas(n)), 10, DOUBLY, True),
    Case("(2^n)!", lambda n: math.factorial(2**n), 9, DOUBLY),
    Case("sum of squares of divisors", summed(lambda k: sympy.divisor_sigma(k, 2)), 24, POLYNOMIAL),
    Case("n^4 log n", lambda n: round(n**4 * math.log(n + 1)), 14, POLYNOMIAL),
    Case("20 n^0.7", lambda n: round(20 * n**0.7), 20, POLYNOMIAL),
    Case("binomial(n^2, 3)", lambda n: math.comb(n * n, 3) + 1, 14, POLYNOMIAL, True),
]


def drawn(seed):
    """Twenty shapes, with constants and lengths that nobody picked."""
    rng = random.Random(seed)
    a, b, c = rng.randint(1, 5), rng.randint(2, 4), rng.randint(0, 9)
    degree, base, power = rng.uniform(1.5, 6), rng.uniform(1.4, 3.5), rng.uniform(0.4, 0.7)
    short, long = rng.randint(12, 20), rng.randint(24, 48)
    change = short - rng.randint(3, 6)
    recurrent = linear([rng.randint(1, 3) for _ in range(3)], rng.sample(range(1, 9), 3))
    shapes = [
        (lambda n: a * n**6 + c * n, short, POLYNOMIAL, True),
        (lambda n: a * n**b // (b + 1) + c + 1, long, POLYNOMIAL, True),
        (lambda n: round(a * n**degree) + c, short, POLYNOMIAL, False),
        (lambda n: round(a * n**b * math.log(n + 1)) + c, short, POLYNOMIAL, False),
        (summed(lambda k: k ** (b - 1) * sympy.divisor_count(k)), long, POLYNOMIAL, False),
        (lambda n: round(a * b ** math.sqrt(n)) + c, long, INTERMEDIATE, False),
        (lambda n: round(base ** (2 * n**power)) + c, long, INTERMEDIATE, False),
        (lambda n: a * landau(n) + c, long, INTERMEDIATE, False),
        (lambda n: a * n * b**n + c, short, EXPONENTIAL, True),
        (lambda n: b**n + a * n**2 + c, short, EXPONENTIAL, True),
        (lambda n: a * b ** (n // 2) + c, short, EXPONENTIAL, True),
        (lambda n: recurrent(n) + c, short, EXPONENTIAL, True),
        (lambda n: b ** (n * n + a * n) + c, short, EXPONENTIAL, True),
        (lambda n: round(a * base**n) + c, short, EXPONENTIAL, False),
        (lambda n: round(base**n * n**power) + c * n, short, EXPONENTIAL, False),
        (lambda n: math.comb(b * n + a, n), short, EXPONENTIAL, False),
        (lambda n: math.factorial(n + a) + c, short, EXPONENTIAL, False),
        (lambda n: a * n * n if n < change else b**n, short, EXPONENTIAL, False),
        (lambda n: b**2**n + c, 8, DOUBLY, True),
        (lambda n: 2 ** round(a * 1.6**n) + n, 12, DOUBLY, False),
    ]
    return [Case(f"shape {i}, seed {seed}", *shape) for i, shape in enumerate(shapes)]


FIFTH = [case for seed in range(5) for case in drawn(seed)]
