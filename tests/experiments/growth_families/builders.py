"""Small constructions that several lists of families share."""

import math

import sympy

from succinct import DFA


def span(first, last):
    return range(first, last + 1)


def explore(start, letters, move, accepts=None):
    """The DFA that `move` reaches, where None rejects. By default only `start` accepts."""
    states, numbers, moves = [start], {start: 0}, []
    for source, state in enumerate(states):
        for letter in letters:
            if (after := move(state, letter)) is not None:
                if after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                moves.append((source, letter, numbers[after]))
    final = [i for i, state in enumerate(states) if accepts(state)] if accepts else [0]
    return DFA.from_transitions(moves, initial=0, final=final, alphabet=letters)


def cycle(length):
    return f"(a^{{{length}}})*"


def all_cycles(lengths):
    return " & ".join(map(cycle, lengths)) or "a*"


def best_cycles(n, powers=True):
    """Coprime prime powers, or else primes, of greatest product among those with sum at most n."""
    best = [()] * (n + 1)
    for p in sympy.primerange(n + 1):
        lengths = [p**k for k in span(1, n.bit_length() if powers else 1)]
        best = [
            max([best[room], *((*best[room - q], q) for q in lengths if q <= room)], key=math.prod)
            for room in span(0, n)
        ]
    return best[n]


def grown(n, letters, allowed):
    """The words of length n whose prefixes are all allowed."""
    words = [""]
    for _ in range(n):
        words = [w + c for w in words for c in letters if allowed(w + c)]
    return words


def copies(words):
    """The words w#w. Each w leads to a state of its own."""
    prefixes = {w[:i] for w in words for i in span(0, len(w))}
    whole = set(words)

    def move(state, letter):
        copying, word = state
        if copying:
            return (True, word[1:]) if word[:1] == letter else None
        if letter == "#":
            return (True, word) if word in whole else None
        return (False, word + letter) if word + letter in prefixes else None

    return explore((False, ""), [*sorted(set("".join(words))), "#"], move, (True, "").__eq__)


def rearrangements(row):
    """Rotations and swaps that restore a row. There is a state for each order of its items."""
    return explore(row, "rs", lambda w, c: w[1:] + w[:1] if c == "r" else w[1::-1] + w[2:])


def multiples(modulus, base, digits="01"):
    return explore(0, digits, lambda rest, digit: (base * rest + int(digit)) % modulus)
