"""Turning a column of scores into natural logs. Its heading may state their sign and base."""

import math
import re
import unicodedata
from typing import Literal, get_args

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.language.rescoring import LN_10
from lmedu.ngram.formats.nbest import fields
from lmedu.ngram.formats.nbest.hypotheses import Line
from lmedu.text.tables import parse_number

Scale = Literal["auto", "prob", "log", "log10", "log2", "cost", "cost10", "cost2"]

SCALE_NAMES: dict[Scale, Phrase] = {
    "prob": Phrase("probabilities"),
    "log": Phrase("natural logs"),
    "log10": Phrase("base-10 logs"),
    "log2": Phrase("base-2 logs"),
    "cost": Phrase("costs (negated natural logs)"),
    "cost10": Phrase("negated base-10 logs"),
    "cost2": Phrase("negated base-2 logs (bits)"),
}
# For each base: the scale of its logs, the scale of their negations, and its natural log.
BASES: dict[str, tuple[Scale, Scale, float]] = {
    "e": ("log", "cost", 1.0),
    "10": ("log10", "cost10", LN_10),
    "2": ("log2", "cost2", math.log(2)),
}
FACTORS = {log: ln for log, _, ln in BASES.values()} | {cost: -ln for _, cost, ln in BASES.values()}

# What a heading can say about its scores
NAMED_BASES = {"10": r"\blg(?:p|\b)|常用对数|十为底", "2": r"\bbits?\b|比特|二为底"}
COST = re.compile(r"cost|nll|代价")
LOWER_IS_BETTER = re.compile(
    r"(?:^|\()-|(?<![a-z\d])- ?\(?(?:log|ln|lg)"  # a minus, and not the hyphen in "am-log-prob"
    r"|neg|minus|loss|surprisal|entropy|perplexity|\bppl\b|penalty|distance"
    r"|(?:lower|smaller|less) (?:is |= )?better|负|相反数|损失|困惑度|熵|距离|越[低小]越"
)
ARITHMETIC = re.compile(r"(?:^|\()-?[\d.]+ ?(?:[*×·/]|- ?p\b|log|ln|lg)|\bdb\b")  # -2 log L, 1/P


def natural_logs(
    cells: fields.Column, lines: list[Line], heading: str, scale: Scale
) -> tuple[list[float], Scale]:
    """The scores as natural logs, and the scale that they were in."""
    if scale not in get_args(Scale):
        raise InputError("the scale must be auto, prob, log, log10, log2, cost, cost10 or cost2")
    scores = []
    for cell, line in zip(cells, lines):
        score = parse_number(cell) if fields.is_number(cell) else None
        if score is None:
            raise InputError(
                "{file}, line {line}: the score “{cell}” is not a number; write it like -1204.5",
                cell=cell,
                **line.place,
            )
        scores.append(score)
    used = _inferred(scores, heading) if scale == "auto" else scale
    if used is None:
        raise InputError(
            "{file} does not show whether the scores under “{heading}” are probabilities, logs, "
            "where higher is better, or costs, where lower is; set the scale",
            file=lines[0].file,
            heading=heading,
        )
    for score, line in zip(scores, lines):
        if not abs(score) < 1e12:
            raise InputError("{file} has a score too large to be one; correct it", file=line.file)
        if used == "prob" and not 0 < score <= 1:
            raise InputError(
                "{file}, line {line}: {score:g} is not a probability above 0; if the scores are "
                "logs, where higher is better, or costs, where lower is, set the scale",
                score=score,
                **line.place,
            )
    if used == "prob":
        return list(map(math.log, scores)), used
    return [FACTORS[used] * score for score in scores], used


def _inferred(scores: list[float], heading: str) -> Scale | None:
    """None if the heading says too little, or if the scores contradict it."""
    said = unicodedata.normalize("NFKC", heading).lower()  # log₂ is log2
    said = re.sub("[−–—]", "-", said).replace("_", " ")
    has_positive = max(scores) > 0
    if not has_positive:  # then the dash in "score - log P" is not a minus
        said = said.replace(" - ", " ")
    base = _base(said)
    if base not in BASES or ARITHMETIC.search(said):
        return None
    log, cost, _ln = BASES[base]
    is_log = "log" in said or fields.LOG.search(said)
    if not fields.BASE.search(said) and re.search(r"log.*\d", said):
        return None  # the number in "logprob_10" may be a base
    if COST.search(said):  # a cost may have either sign
        return None if said.startswith(("-", "neg", "负")) else cost
    if LOWER_IS_BETTER.search(said):
        return cost if has_positive and (is_log or base != "e") else None
    if is_log or not has_positive:
        return log
    is_plain_score = base == "e" and (not heading or fields.heading_role(heading))
    return "prob" if is_plain_score else None


def _base(heading: str) -> str:
    if found := fields.BASE.search(heading):
        return found[1] or found[2]
    return next((base for base, name in NAMED_BASES.items() if re.search(name, heading)), "e")
