"""A sweep as Markdown, LaTeX and HTML."""

from __future__ import annotations

import html
import re
import textwrap
from collections.abc import Iterable, Sequence

from succinct.experiments.growth import Formula
from succinct.experiments.sweep import Sweep
from succinct.formats.escaping import latex_text, markdown_text
from succinct.reports.plots import svg
from succinct.reports.sweeps import findings
from succinct.reports.sweeps.columns import Column, columns

_NOT_FOR_A_PAPER = "Table 2", "stopped", "skipped"
_NUMBER = re.compile(r"([0-9][0-9,.]*)(?:e\+([0-9]+))?")
_BINOMIAL = re.compile(r"\\binom\{([^{}]*)\}\{([^{}]*)\}")
_NEEDS_AMSMATH = re.compile(r"\\(?:begin|binom|operatorname|text)")
_POWER = re.compile(r"\^(\((?:[^()]|\([^()]*\))*\)|[ΘΩO]\([^()]*\)|[0-9.]*[0-9]|[a-z])")


def markdown(sweep: Sweep) -> str:
    def listed(lines: Iterable[findings.Line]) -> str:
        return "\n".join(
            (f"- **{markdown_text(label)}**: " if label else "- ")
            + markdown_text(findings.plain(parts))
            for label, parts in lines
        )

    every = columns(sweep)
    rows = [
        [markdown_text(column.heading) for column in every],
        ["--:"] * len(every),
        *_rows(every),
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    blocks = listed(findings.subject(sweep)), table, listed(findings.outcome(sweep))
    return "\n\n".join(blocks) + "\n"


def latex(sweep: Sweep) -> str:
    """A `table` to `\\input`. It needs no package. Stages are shown only for named methods."""
    methods = any(series.via for series in sweep.series)
    every = [column for column in columns(sweep) if methods or column.role != "stage"]
    headings = [_latex_heading(column) for column in every]
    rows = [" & ".join(map(_latex_cell, row)) + r" \\" for row in _rows(every)]
    lines = [*findings.subject(sweep), *findings.outcome(sweep)]
    caption = "\n    ".join(
        _latex_sentence(*line) for line in lines if line[0] not in _NOT_FOR_A_PAPER
    )
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"  \centering" + r"\footnotesize" * (len(every) > 6 or len(rows) > 30),
            rf"  \begin{{tabular}}{{{'r' * len(every)}}}",
            r"    \hline\noalign{\smallskip}",
            "    " + " & ".join(headings) + r" \\",
            r"    \hline\noalign{\smallskip}",
            *(f"    {row}" for row in rows),
            r"    \hline",
            r"  \end{tabular}",
            rf"  \caption[Sizes]{{{caption}}}",
            "\\end{table}\n",
        ]
    )


def page_fragment(sweep: Sweep) -> str:
    def listed(lines: Iterable[findings.Line]) -> str:
        return "".join(
            f"<div><b>{html.escape(label)}</b> {html.escape(findings.plain(parts))}</div>"
            for label, parts in lines
        )

    every = columns(sweep)
    head = "".join(
        f'<th style="padding:0 .6em">{html.escape(column.heading)}</th>' for column in every
    )
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in _rows(every))
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{listed(findings.subject(sweep))}'
        '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start;margin:.6em 0">'
        f'<table style="text-align:right;margin:0"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table>{svg(sweep, title='')}</div>"
        f"{listed(findings.outcome(sweep))}</div>"
    )


def _rows(every: Sequence[Column]) -> list[Sequence[str]]:
    return list(zip(*(column.cells for column in every), strict=True))


def _latex_heading(column: Column) -> str:
    if column.role == "n":
        return "$n$"
    lines = r" \\ ".join(map(latex_text, textwrap.wrap(column.heading, 12, break_long_words=False)))
    return rf"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{lines}\end{{tabular}}"


def _latex_cell(cell: str) -> str:
    def number(found: re.Match[str]) -> str:
        return rf"${found[1]} \cdot 10^{{{found[2]}}}$" if found[2] else found[1]

    return _NUMBER.sub(number, cell).replace("–", "--")


def _latex_sentence(label: str, parts: list[str | Formula]) -> str:
    if label in ("family", "alphabet"):  # the user's own text
        sentence = latex_text(findings.plain(parts)[:300])
    else:
        sentence = "".join(map(_latex_part, parts))
    sentence = f"{latex_text(label)}: {sentence}" if label else sentence
    return f"{sentence[0].upper()}{sentence[1:]}."


def _latex_part(part: str | Formula) -> str:
    if isinstance(part, Formula):
        typeset = _BINOMIAL.sub(r"{\1 \\choose \2}", part.latex())
        return _latex_part(part.spelled()) if _NEEDS_AMSMATH.search(typeset) else f"${typeset}$"
    pieces = _POWER.split(part)
    for index, piece in enumerate(pieces):
        if index % 2:
            bare = piece[1:-1] if piece.startswith("(") else piece
            pieces[index] = rf"\textsuperscript{{{_latex_part(bare)}}}"
        else:
            pieces[index] = re.sub(r"(?<= )([ns])(?=[ :,;]|$)", r"$\1$", latex_text(piece))
    return "".join(pieces)
