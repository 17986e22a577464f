"""A worst case as plain text, as JSON and in a notebook."""

from __future__ import annotations

import textwrap
from html import escape
from typing import Any

from succinct.converters.reshape import as_nfa
from succinct.display import Bundle
from succinct.experiments.search import WorstCase
from succinct.models import DFA, Regex
from succinct.models.alphabet import spell_alphabet
from succinct.models.kinds import TITLES
from succinct.models.summary import describe, headline, plural
from succinct.numerals import json_integer, readable
from succinct.reports.conversion import transition_table


def worst_case_json(found: WorstCase) -> dict[str, Any]:
    model, witness = found.witness, describe(found.witness)
    if not isinstance(model, Regex):
        initial = [model.initial] if isinstance(model, DFA) else as_nfa(model).initial.tolist()
        final = model.final.nonzero()[0].tolist()
        witness |= {"initial": initial, "final": final, "moves": list(model.edges())}
    return {
        "from": found.source_kind,
        "to": found.target_kind,
        "size": found.size,
        "best": json_integer(found.best),
        "lower": json_integer(found.lower),
        "upper": json_integer(found.upper),
        "ceiling": found.ceiling and json_integer(found.ceiling),
        "is_maximum": found.is_maximum,
        "exhaustive": found.exhaustive,
        "enumerated": found.enumerated,
        "scored": found.scored,
        "seed": found.seed,
        "stopped": found.stopped,
        "witness": witness,
    }


def worst_case_text(found: WorstCase) -> str:
    witness, target = found.witness, TITLES[found.target_kind]
    sources = f"{TITLES[found.source_kind]}, at most {_amount(found.size, found.source_kind)}"
    if found.lower == found.upper:
        best = f"{_amount(found.lower, found.target_kind)} (exact)"
    else:
        lower, upper = (_amount(side, found.target_kind) for side in (found.lower, found.upper))
        best = f"at least {lower}, at most {upper}"
    rows = {
        "sources": f"{sources}, over {spell_alphabet(witness.alphabet)}",
        "method": _method(found),
        "witness": headline(witness),
        "needs": f"smallest {target}: {best}",
        "verdict": _verdict(found),
    }
    lines = [
        textwrap.fill(text, 79, initial_indent=f"{name:10}", subsequent_indent=" " * 10)
        for name, text in rows.items()
    ]
    body = [str(witness)] if isinstance(witness, Regex) else transition_table(witness)
    return "\n".join([*lines, "", *body])


def notebook_bundle(found: WorstCase) -> Bundle:
    text = worst_case_text(found)
    return {"text/plain": text, "text/html": f"<pre>{escape(text)}</pre>"}


def _amount(size: int, kind: str) -> str:
    return plural(size, "state") if kind in ("dfa", "nfa") else f"size {readable(size)}"


def _method(found: WorstCase) -> str:
    steps = []
    if found.exhaustive:
        steps.append("exhaustive, up to equivalence")
    elif found.enumerated:
        steps.append(f"exhaustive up to {_amount(found.enumerated, found.source_kind)}")
    if found.scored:
        steps.append(f"local search, seed {found.seed}, of {plural(found.scored, 'source')}")
    if found.stopped == "interrupt":
        steps.append("interrupted")
    elif found.stopped:
        steps.append(f"stopped by the limit on {found.stopped}")
    return "; ".join(steps)


def _verdict(found: WorstCase) -> str:
    if found.is_maximum:
        reason = "" if found.exhaustive else ": it meets the bound 2^n of the subset construction"
        return f"This is the worst case{reason}."
    lower = _amount(found.lower, found.target_kind)
    if found.ceiling is None:
        return f"The worst case is at least {lower}, and may be larger."
    ceiling = _amount(found.ceiling, found.target_kind)
    return f"The worst case is at least {lower} and at most {ceiling}."
