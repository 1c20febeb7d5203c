"""Phrases are strings. Private characters mark what is settled later: sentences, bullets and plurals."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

STOP, OPEN, ITEM, CLOSE = "\ue000", "\ue001", "\ue002", "\ue003"
JOINT = "\ue004"
"""Follows an "and" or an "or" that joins whole clauses."""
LISTED = "\ue005"
"""Starts a list of coordinates."""
_ONE, _MANY, _END = "\ue006", "\ue007", "\ue008"
_INFLECTED = f"{_ONE}(.*?){_MANY}(.*?){_END}"
VERBS = {"is": "are", "holds": "hold", "has": "have", "does": "do"}
"""The verbs of clauses that can be folded into a noun, and their plurals."""
VERB = f"(?:{'|'.join(VERBS)})\\b"
_BOUND = "(exactly |at least |at most |more than |fewer than )?"
LONG = 130
_POLISH = (
    (" of pieces of yours", " of your pieces"),
    (r" of pieces of (Player \d+'s)", r" of \1 pieces"),
    ("(capture the seeds in [^,]*), and capture the seeds in ", r"\1 and in "),
    (r"\bin ((?:your|their|(?:your|their) opponent's|Player \d+'s) side)\b", r"on \1"),
    ("the (largest|smallest) of the sizes of the groups of", r"the size of the \1 group of"),
    (r"(row|column) the \1 of (.*?) \(counting from 0\) \(counting from 0\)", r"the same \1 as \2"),
    ("at level that level", "at that level"),
    (r"the number of seeds (in their store) plus the number of seeds on ", r"the seeds \1 and on "),
    (r"leads away from (.*) in the direction from (.*) to \1", r"leads on from \1, away from \2"),
    (r" \(hands included\), and that is on the board", ""),
    (r"(hoose one of your pieces) and choose the piece's \w+, and then", r"\1, and then"),
    (" is in the corners", " is in a corner"),
)


def plain(name: str) -> str:
    """A name from a file, with nothing in it that could pass for a mark or drive a terminal."""
    return "".join(each if each.isprintable() else "?" for each in name)


def inflected(one: str, many: str | None = None) -> str:
    """A word whose number is left open. A phrase with such a noun is a *description*: "empty cell(s)"."""
    return f"{_ONE}{one}{_MANY}{one + 's' if many is None else many}{_END}"


def is_description(text: str) -> bool:
    return _ONE in text


def singular(text: str) -> str:
    return re.sub(_INFLECTED, r"\1", text)


def plural(text: str) -> str:
    return re.sub(_INFLECTED, r"\2", text)


def around_head(description: str) -> list[str]:
    """What comes before the noun, and what comes after it."""
    return re.split(_INFLECTED, description, maxsplit=1)[::3]


def head_of(description: str) -> str:
    """Its noun, in the singular."""
    return str(re.findall(_INFLECTED, description)[0][0])


def an(noun: str) -> str:
    noun = singular(noun)
    return f"{'an' if re.match('(?i)[aeiou]|8|1[18] ', noun) and not noun.startswith('one ') else 'a'} {noun}"


def counted(amount: object, noun: str) -> str:
    """ "1 cell", "at least 2 cells", or "as many cells as the throw"."""
    amount, noun = str(amount), noun if is_description(noun) else inflected(noun)
    if re.fullmatch(_BOUND + r"(-?\d+( to \d+)?|no|one)( or \w+)?|N\d*", amount):
        return f"{amount} {singular(noun) if _is_one(amount) else plural(noun)}"
    bound, amount = re.findall(f"^{_BOUND}(.*)", amount)[0]
    return f"{bound}as many {plural(noun)} as {amount}"


def _is_one(amount: str) -> bool:
    return re.fullmatch(f"{_BOUND}1", amount) is not None


def series(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentences(*parts: str) -> str:
    return STOP.join(part for part in parts if part)


def bullets(lead: str, items: Iterable[str]) -> str:
    """The bullets hang under whatever sentence the lead ends up in."""
    return f"{lead}{OPEN}{ITEM.join(items)}{CLOSE}"


def is_flat(text: str) -> bool:
    return STOP not in text and OPEN not in text


def is_brief(*parts: str) -> bool:
    return all(map(is_flat, parts)) and sum(len(singular(part)) for part in parts) <= LONG


def _outside_bullets(text: str) -> str:
    while OPEN in text:
        text = re.sub(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}", "", text)
    return text


def leading(lead: str, body: str) -> str:
    """A lead whose reach is plain, since it runs to the end of the bullet."""
    runs_on = lead.endswith(("then", " and")) and not body.startswith(
        ("if ", "wherever ", "for ", "first", "of ")
    )
    return f"{lead}{'' if runs_on else ','} {body}"


def under(lead: str, body: str) -> str:
    """A body that the lead governs, set so that it is clear how far the lead reaches."""
    if OPEN in lead and not is_flat(body):
        return sentences(lead, under("in that case", body))
    top = _outside_bullets(body)
    is_nested = body.startswith("if ") and lead.startswith(("if ", "otherwise"))
    if OPEN not in lead and (STOP in top or is_nested or len(singular(lead + top)) > 2 * LONG):
        return bullets(lead, [body])
    return leading(lead, body)


def has_branches(text: str) -> bool:
    return OPEN in text or any(each.startswith(("if ", "then, if ")) for each in text.split(STOP))


def polished(line: str) -> str:
    """Mends what is clumsy only once phrases have met."""
    for clumsy, plainer in _POLISH:
        line = re.sub(clumsy, plainer, line)
    return line


def branches(condition: str, then: str, otherwise: str = "") -> str:
    if condition == "this always holds" and not otherwise:
        return then
    if otherwise.startswith("if "):
        return sentences(under(f"if {condition}", then), f"otherwise, {otherwise}")
    return sentences(under(f"if {condition}", then), otherwise and under("otherwise", otherwise))


def either(condition: str, then: str, otherwise: str) -> str:
    """A choice between two phrases, that can stand inside a sentence."""
    return f"({then} if {condition}, otherwise {otherwise})"


def together(parts: Sequence[str], choosing: bool) -> str:
    """Instructions to choose among, or to carry out."""
    parts = list(dict.fromkeys(parts) if choosing else parts)
    if len(parts) < 2:
        return parts[0] if parts else "do nothing"
    if (
        not choosing
        and is_brief(*parts)
        and not any(part.startswith(("if ", "for ", "wherever ")) for part in parts)
    ):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return bullets("do one of these" if choosing else "do all of these", parts)


def joined(clauses: Sequence[str], word: str) -> str:
    """Clauses joined by "and" or "or". A subject that they share is said once."""
    clauses = list(dict.fromkeys(clauses))
    if len(clauses) < 2:
        return clauses[0] if clauses else "this always holds" if word == "and" else "this never holds"
    if word == "or" and (amounts := _any_amount(clauses)):
        return amounts
    nested = any(JOINT in clause for clause in clauses)
    short = list(clauses)
    for index, (earlier, clause) in enumerate(pairwise(clauses), 1):
        shared = re.match(f"(.*?) {VERB}", earlier)
        if shared and shared[1] not in ("there", "it") and predicate(earlier, shared[1]):
            short[index] = predicate(clause, shared[1]) or clause
    # In "A, or B, and C" nothing shows that the "and" belongs to B alone.
    is_unclear = word == "and" or any(f"or{JOINT}" in each or f", and{JOINT}" in each for each in short)
    reaches_on = any(each.startswith("for ") for each in clauses[:-1])
    if not is_brief(*short) or (nested and is_unclear) or reaches_on:
        return bullets("all of these hold" if word == "and" else "at least one of these holds", clauses)
    return f"{',' if nested or len(''.join(short)) > LONG // 2 else ''} {word}{JOINT} ".join(short)


def _any_amount(clauses: Sequence[str]) -> str | None:
    """One clause for those that differ only in a number: "it holds exactly 2 or 3 seeds"."""
    found = [re.fullmatch(r"(.* exactly )([2-9]|\d\d+)( \w+)", each) for each in clauses]
    parts = [each.groups() for each in found if each and JOINT not in each[0]]
    if len(parts) < len(clauses) or len({(before, after) for before, _, after in parts}) > 1:
        return None
    return f"{parts[0][0]}{series((number for _, number, _ in parts), 'or')}{parts[0][2]}"


def predicate(clause: str, subject: str) -> str | None:
    """What a clause says of a subject, if it speaks of nothing else."""
    if re.match(f"{re.escape(subject)} {VERB}", clause) and not re.search(f"{JOINT} (?!{VERB})", clause):
        return clause[len(subject) + 1 :]
    return None


def narrowed(description: str, said: str) -> str:
    """A description with a predicate folded in."""
    if said in ("is empty", "is occupied"):
        return f"{said[3:]} {description}"
    agreeing = re.sub(f"(?:^|(?<={JOINT} )){VERB}", lambda verb: inflected(verb[0], VERBS[verb[0]]), said)
    after = around_head(description)[-1]
    if (
        re.match(" (adjacent|in|on|orthogonally|diagonally|one step|exactly) .*\\b(an?|any|the) ", after)
        and " that " not in after
    ):
        # A bare "that" would seem to be about the last noun.
        return (
            f"{description.removesuffix(after)} that {inflected('is', 'are')}{after}, and{JOINT} {agreeing}"
        )
    return f"{description}{', and' if ' that ' in description else ''} that {agreeing}"


def there_are(amount: str, description: str) -> str:
    things = counted(amount, description)
    return f"there {'is' if _is_one(amount) else 'are'} {things}"
