"""Formulas as people write them."""

from __future__ import annotations

import re

import sympy
from sympy import Expr


def shown(expression: Expr, equation: Expr | None) -> Expr:
    """A recurrence says more than a sum over the roots of its polynomial."""
    if equation is not None and expression.has(sympy.RootSum):
        return equation
    if expression.has(sympy.log(2)):  # SymPy writes log₂ n as log(n)/log(2)
        return expression.subs(sympy.log(2), 1).replace(sympy.log, sympy.Function("log2"))
    return expression


def spelled(expression: Expr) -> str:
    if expression.is_Equality:
        return f"{expression.lhs} = {sympy.sstr(expression.rhs, order='none')}"
    if not expression.is_Piecewise:
        text = str(expression).replace("**", "^").replace("ceiling", "ceil")
        return re.sub(r"(\()?Mod\(n, ([0-9]+)\)(?(1)\))", r"(n % \2)", text)
    *cases, (last, _) = expression.args
    if [case for _, case in cases] == [sympy.Eq(sympy.Symbol("n") % 2, 0)]:
        return f"{spelled(cases[0][0])} for even n, {spelled(last)} for odd n"
    named = "".join(f"{spelled(piece)} if {_condition(case)}, " for piece, case in cases)
    return f"{named}otherwise {spelled(last)}"


def latex(expression: Expr) -> str:
    order = "none" if expression.is_Equality else None
    return str(sympy.latex(expression, order=order, fold_short_frac=True)).replace(
        r"\operatorname{log}", r"\log"
    )


def _condition(case: Expr) -> str:
    if case.is_Equality:
        return f"n ≡ {case.rhs} (mod {case.lhs.args[1]})"
    return (" and " if isinstance(case, sympy.And) else " or ").join(map(_condition, case.args))
