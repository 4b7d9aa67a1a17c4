"""Compares the rows of one answer with its label."""

from dataclasses import dataclass
from typing import Any

from labels import Case

from .wend import Row

TYPE_KINDS = ("class", "struct", "union", "typedef")


@dataclass
class Verdict:
    """One case's share in each figure, and the lines that explain a miss."""

    shares: dict[str, float]
    faults: list[tuple[str, str, int]]  # what is wrong, path, line


def first_of_each(faults: dict[str, set[Any]]) -> list[tuple[str, str, int]]:
    firsts = {what: min(places) for what, places in faults.items() if places}
    return [(f"{what} (1 of {len(faults[what])})", at[0], at[1]) for what, at in firsts.items()]


def judge_def(case: Case, rows: list[Row]) -> Verdict:
    answers = {(path, line) for path, line in case["answers"]}
    if case["class"] == "constructor":
        rows = [
            row for row in rows if row.kind not in TYPE_KINDS or (row.path, row.line) in answers
        ]
    hits = [(row.path, row.line) in answers for row in rows[:3]]
    first = bool(hits) and hits[0]
    shares: dict[str, float] = {
        "first": first,
        "top3": any(hits),
        f"first.{case['class']}": first,
        "sure": bool(rows) and rows[0].sure,
    }
    if case["namesakes"] > 1:
        shares |= {"ambiguous": first, f"ambiguous.{case['class']}": first}
    if case.get("made_by_macro"):
        shares["made_by_macro"] = first
    if shares["sure"]:
        shares["sure_wrong"] = not first
    if first:
        return Verdict(shares, [])
    came = [
        ("first, sure" if row.sure else "first, possible", row.path, row.line) for row in rows[:1]
    ]
    return Verdict(shares, [("expected", path, line) for path, line in case["answers"][:3]] + came)


def judge_refs(case: Case, rows: list[Row]) -> Verdict:
    yes, no = (
        {(path, *spot) for path, spots in case[key].items() for spot in spots}
        for key in ("yes", "no")
    )
    listed, sure = {row.place for row in rows}, {row.place for row in rows if row.sure}
    shares = {"recall": len(yes & listed) / len(yes), "sure_recall": len(yes & sure) / len(yes)}
    for figure, found in (("precision", listed), ("sure_precision", sure)):
        if judged := found & (yes | no):
            shares[figure] = len(yes & found) / len(judged)
    shares |= {f"{figure}.{case['class']}": share for figure, share in shares.items()}
    faults = {
        "missing": yes - listed,
        "wrong, sure": no & sure,
        "wrong, possible": no & listed - sure,
    }
    return Verdict(shares, first_of_each(faults))


def judge_hierarchy(case: Case, rows: list[Row], parsed: set[str]) -> Verdict:
    """Each expected class or method is a group of lines, of which one will do."""
    groups = [{(path, line) for path, line in group} for group in case["expected"]]
    right = set().union(*groups)
    unjudged = {(path, line) for path, line in case["unjudged"]} - right
    listed = {(row.path, row.line) for row in rows if row.path in parsed} - unjudged
    missing = [min(group) for group in groups if not group & listed]
    shares = {"recall": 1 - len(missing) / len(groups)}
    if listed:
        shares["precision"] = len(listed & right) / len(listed)
    faults = {"missing": set(missing), "wrong": listed - right}
    return Verdict(shares, first_of_each(faults))


def judge(case: Case, rows: list[Row], parsed: set[str]) -> Verdict:
    if case["query"] == "def":
        return judge_def(case, rows)
    if case["query"] == "refs":
        return judge_refs(case, rows)
    return judge_hierarchy(case, rows, parsed)
