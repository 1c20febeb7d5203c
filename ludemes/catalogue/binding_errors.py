"""Explains why syntax does not bind: a mistake, or Ludii that is not implemented."""

from __future__ import annotations

from ludemes.catalogue import vocabulary
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.near_misses import WRONG, NearMiss, NearMissFinder, choice_words
from ludemes.catalogue.signatures import KindShape, LiteralShape, Shapes, Signature, WordShape, describe
from ludemes.catalogue.vocabulary import Form
from ludemes.errors import LudemeError, Unsupported, did_you_mean
from ludemes.syntax import one_line
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word, descendants, unlabelled

_ANY_LUDEME = (KindShape(kind=Ludeme),)
_LONGEST_QUOTE = 40
_MOST_CHOICES_LISTED = 12
_VERSION_NOTE = f"ludogen reads the language of Ludii {vocabulary.VERSION}"


def diagnose(matcher: Matcher, node: Node, kind: type[Ludeme]) -> LudemeError:
    """The error for the deepest part of the node that is to blame."""
    diagnosis = _Diagnosis(matcher)
    for call in (each for each in descendants(node) if isinstance(each, Call)):
        for form, part in vocabulary.later_parts(call):
            if not diagnosis.implements(form, call, part):
                return _too_new(call, form, part)
    shapes = (KindShape(kind=kind),)
    return diagnosis.value(node, shapes, vocabulary.kinds_for(shapes) or vocabulary.all_kinds(), None)


def _too_new(call: Call, form: Form, part: Node) -> Unsupported:
    name = f"({form.name} ...)"
    if part is not call:
        name = f"{f'{part.label}:' if isinstance(part, Labelled) else _quote(part)} in {name}"
    message = f"{name} came after Ludii {vocabulary.VERSION}, the version that ludogen reads"
    return Unsupported(message, part.place, "write the rule with the ludemes that `ludogen grammar` lists")


class _Diagnosis(NearMissFinder):
    """Descends our signatures and Ludii's vocabulary together. `kinds` is what Ludii takes at a spot."""

    def value(self, node: Node, shapes: Shapes, kinds: list[str], parent: Signature | None) -> LudemeError:
        if isinstance(node, Braces) and (items := self.item_shapes(node, shapes)):
            item = next(each for each in node.items if self.cost(each, items))
            return self.value(item, items, vocabulary.item_kinds(kinds), parent)
        if isinstance(node, Call) and (error := self._call(node, shapes, kinds)):
            return error
        message = f"expected {describe(shapes)}{_inside(parent)}, found {_quote(node)}"
        return LudemeError(
            message, node.place, self._suggest(node, shapes, kinds) or _usage_for(node, parent)
        )

    def implements(self, form: Form, call: Call, part: Node) -> bool:
        """Whether some declaration is this form, and has a place for the part if that is an argument."""
        declared = [each for each in self.candidates(call, _ANY_LUDEME) if self._declares(each, form, call)]
        return any(part is call or self._slots_for(part, each) for each in declared)

    def _call(self, call: Call, shapes: Shapes, kinds: list[str]) -> LudemeError | None:
        """None if the call is a real ludeme, but of a kind that does not belong here."""
        forms = vocabulary.forms_of(call, kinds)
        best = self.best(call, shapes)
        if forms and not (best and self._declares(best.signature, forms[0], call)):
            return self._wrong_keyword(call, shapes, kinds, forms) or Unsupported(
                f"{_name(forms[0])} is not implemented", call.place
            )
        if error := self._wrong_keyword(call, shapes, kinds, forms):
            return error
        if best:
            return self._arguments(call, best, self.candidates(call, shapes), forms)
        if _is_ludii(call) or self.candidates(call, _ANY_LUDEME):
            return None
        heads = [each.head for each in self.members(shapes) if each.head]
        near = did_you_mean(call.head, heads + [form.head for form in vocabulary.forms(kinds)])
        anywhere = [form.head for form in vocabulary.forms(vocabulary.all_kinds())]
        if call.head in anywhere:
            return None
        remedy = near or did_you_mean(call.head, anywhere) or _with_version(f"expected {describe(shapes)}")
        return LudemeError(f"there is no ludeme called {call.head}", call.place, remedy)

    def _declares(self, signature: Signature, form: Form, call: Call) -> bool:
        """Whether the signature takes the words that make the call this form."""
        rest = call.arguments[len(signature.keywords) : len(form.keywords)]
        return all(self._slots_for(word, signature) for word in rest)

    def _wrong_keyword(
        self, call: Call, shapes: Shapes, kinds: list[str], forms: list[Form]
    ) -> LudemeError | None:
        """The error for `(is Lien 3)`: a word after the head that selects nothing."""
        ours = [each for each in self.members(shapes) if each.head == call.head]
        known = [form.keywords for form in vocabulary.forms(kinds) if form.head == call.head]
        known += [each.keywords for each in ours]
        known += [(*each.keywords, word) for each in ours for word in choice_words(each)]
        written = [each.text if isinstance(each, Word) else None for each in call.arguments]
        at = max(
            (n for words in known for n in range(len(words) + 1) if [*words[:n]] == written[:n]), default=0
        )
        choices = [words[at] for words in known if len(words) > at and [*words[:at]] == written[:at]]
        if not choices:
            return None
        start = " ".join([call.head, *map(str, written[:at])])
        complete = any([*words] == written[:at] for words in known)
        word = call.arguments[at] if at < len(call.arguments) else None
        if not isinstance(word, Word) or not word.text[0].isalpha():
            message = f"({start} ...) needs a keyword after {start}"
            return None if complete else LudemeError(message, call.place, _one_of(choices))
        candidates = self.candidates(call, shapes)
        if any(form.room_for(word) for form in forms) or any(self._slots_for(word, c) for c in candidates):
            return None
        if not complete and _is_ludii(call) and not did_you_mean(word.text, choices):
            return None
        choices += [each for form in forms for each in vocabulary.words(form.kinds(None))]
        guess = did_you_mean(word.text, choices)
        if _is_ludii(call, keywords=at + 1):
            message = f"expected {describe(shapes)}, found ({start} {word.text} ...)"
            return LudemeError(message, call.place, guess or _one_of(choices))
        remedy = guess or _with_version(_one_of(choices))
        return LudemeError(f"there is no ({start} {word.text} ...)", word.place, remedy)

    def _arguments(
        self, call: Call, best: NearMiss, candidates: list[Signature], forms: list[Form]
    ) -> LudemeError:
        signature = best.signature
        faulty = [fault.argument for fault in best.faults if fault.argument]
        labels = {slot.label.lower(): slot.label for each in candidates for slot in each.slots if slot.label}
        for argument in best.arguments:
            label, _ = unlabelled(argument)
            if label and (meant := labels.get(label.lower(), label)) != label:
                message = f"({signature.ludeme.form} ...) has no argument called {label}"
                return LudemeError(message, argument.place, f'did you mean "{meant}"?')
        # Name an argument that is unknown everywhere before one that is only new in this ludeme.
        for argument in sorted(faulty, key=lambda each: self.matcher.ludeme(each, Ludeme) is not None):
            if self._is_unimplemented(argument, best, candidates, forms):
                return _unsupported(argument, signature, forms)
        if not best.faults:
            return _conflict(call, signature)
        # An argument that is there but wrong says more than a slot that it failed to fill.
        fault = next((each for each in best.faults if each.argument), best.faults[0])
        if fault.argument is None:
            return self._missing(call, best, candidates, forms)
        label, value = unlabelled(fault.argument)
        if fault.slot is None:
            return self._stray(fault.argument, best, forms)
        shapes = fault.slot.shapes
        kinds = (
            [kind for form in forms for kind in form.kinds(label)] if forms else vocabulary.kinds_for(shapes)
        )
        if self.cost(value, shapes) == WRONG:
            # `(or (move Pass))` is as near to the overload with a list, but it is a second move that it lacks.
            others = [each for each in candidates if self._slots_for(fault.argument, each)]
            if others and signature not in others:
                other = self.best_of(call, others)
                if other.faults and not any(each.argument for each in other.faults):
                    return self._missing(call, other, candidates, forms)
                return self._arguments(call, other, others, forms)
            if self._slots_for(fault.argument, signature) and fault.slot.optional:
                return self._stray(fault.argument, best, forms)
            if fault.slot.optional and not self._slots_for(fault.argument, signature):
                shapes = _shapes_under(label, signature)
        return self.value(value, shapes, kinds, signature)

    def _is_unimplemented(
        self, argument: Node, best: NearMiss, candidates: list[Signature], forms: list[Form]
    ) -> bool:
        """Whether Ludii has room for this argument and those like it, and none of our overloads has."""
        ours = max(self._slots_for(argument, each) for each in candidates)
        for form in forms:
            kinds = [kind for kind in form.takes if vocabulary.belongs(argument, kind)]
            alike = sum(any(vocabulary.belongs(each, kind) for kind in kinds) for each in best.arguments)
            if ours < alike <= form.room_for(argument) or (kinds and not ours):
                return True
        return False

    def _slots_for(self, argument: Node, signature: Signature) -> int:
        label, value = unlabelled(argument)
        return sum(slot.label == label and self.cost(value, slot.shapes) < WRONG for slot in signature.slots)

    def _missing(
        self, call: Call, best: NearMiss, candidates: list[Signature], forms: list[Form]
    ) -> LudemeError:
        signature, slot = best.signature, best.faults[0].slot
        assert slot is not None
        fewest = min(sum(not slot.optional for slot in each.slots) for each in candidates)
        given = len(call.arguments)
        if len(best.arguments) < fewest and any(given >= len(f.keywords) + f.fewest for f in forms):
            return Unsupported(f"({signature.ludeme.form} ...) without {slot} is not implemented", call.place)
        return LudemeError(f"({signature.ludeme.form} ...) is missing {slot}", call.place, _usage(signature))

    def _stray(self, argument: Node, best: NearMiss, forms: list[Form]) -> LudemeError:
        signature = best.signature
        label, value = unlabelled(argument)
        room = self._slots_for(argument, signature)
        labels = [slot.label for slot in signature.slots if slot.label]
        if label and label not in labels:
            labels += [each for form in forms for each in form.labels]
            message = f"({signature.ludeme.form} ...) has no argument called {label}"
            remedy: str | None = did_you_mean(label, labels) or _with_version(_usage(signature))
            return LudemeError(message, argument.place, remedy)
        if room or label:
            message = f"{_quote(argument)} is out of order, or one too many,{_inside(signature)}"
            remedies = (_define_meant(value) if isinstance(value, Text) else None, _usage(signature))
            return LudemeError(message, argument.place, "\n".join(filter(None, remedies)))
        kinds = [kind for form in forms for kind in form.kinds(None)]
        shapes = _shapes_under(None, signature)
        if isinstance(value, Call) and (error := self._call(value, shapes, kinds)):
            return error
        remedy = self._suggest(value, shapes, kinds) or _usage_for(value, signature)
        return LudemeError(f"{_quote(value)} does not belong{_inside(signature)}", value.place, remedy)

    def _suggest(self, node: Node, shapes: Shapes, kinds: list[str]) -> str | None:
        if isinstance(node, Text):
            return _define_meant(node)
        if not isinstance(node, Word) or not node.text[0].isalpha():
            return None
        members = self.members(shapes)
        bare = [shape for each in members if not each.head for shape in each.slots[0].shapes]
        words = [word for shape in (*shapes, *bare) if isinstance(shape, WordShape) for word in shape.words]
        if any(isinstance(shape, LiteralShape) and shape.literal is bool for shape in (*shapes, *bare)):
            words += ["True", "False"]
        known = words + vocabulary.words(kinds)
        if any(each.head == node.text for each in members):
            guess = did_you_mean(node.text, [word for word in known if word.lower() == node.text.lower()])
            return f"{f'{guess} Or ' if guess else ''}put it in brackets: ({node.text})"
        return None if node.text in known else did_you_mean(node.text, known)


def _define_meant(string: Text) -> str | None:
    guess = did_you_mean(string.text, string.defines)
    return guess and f"{guess} A string calls a define only if it spells its name exactly."


def _shapes_under(label: str | None, signature: Signature) -> Shapes:
    slots = [slot for slot in signature.slots if slot.label == label]
    return tuple({str(shape): shape for slot in slots for shape in slot.shapes}.values())


def _is_ludii(call: Call, keywords: int = 0) -> bool:
    return any(len(form.keywords) >= keywords for form in vocabulary.forms_of(call, vocabulary.all_kinds()))


def _unsupported(argument: Node, parent: Signature, forms: list[Form]) -> Unsupported:
    label, value = unlabelled(argument)
    if label and not any(slot.label == label for slot in parent.slots):
        return Unsupported(f"{label}:{_inside(parent)} is not implemented", argument.place)
    kinds = [kind for form in forms for kind in form.kinds(label)]
    if isinstance(value, Braces) and value.items and isinstance(value.items[0], Call):
        message = f"a list of ({value.items[0].head} ...){_inside(parent)} is not implemented"
        return Unsupported(message, value.place)
    found = vocabulary.forms_of(value, kinds) if isinstance(value, Call) else []
    name = _name(found[0]) if found else _quote(value)
    return Unsupported(f"{name}{_inside(parent)} is not implemented", value.place)


def _conflict(call: Call, signature: Signature) -> LudemeError:
    limits = [
        f"{amount} one of {', '.join(str(slot).strip('[]') for slot in slots)}"
        for amount, slots in signature.choices()
    ]
    message = f"({signature.ludeme.form} ...) takes {'; and '.join(limits)}"
    return LudemeError(message, call.place, _usage(signature))


def _name(form: Form) -> str:
    return f"({form.name}{' ...' if form.takes else ''})"


def _inside(parent: Signature | None) -> str:
    return f" in ({parent.ludeme.form} ...)" if parent else ""


def _usage(signature: Signature | None) -> str | None:
    return f"write {signature}" if signature else None


def _usage_for(node: Node, signature: Signature | None) -> str | None:
    is_keyword = isinstance(node, Word) and node.text[0].isalpha()
    if is_keyword and not any(vocabulary.belongs(node, kind) for kind in vocabulary.all_kinds()):
        return _with_version(_usage(signature))
    return _usage(signature)


def _with_version(remedy: str | None) -> str:
    """For a name that is unknown and no near miss: another version of Ludii may have it."""
    return f"{remedy}\n{_VERSION_NOTE}" if remedy else _VERSION_NOTE


def _one_of(choices: list[str]) -> str:
    distinct = list(dict.fromkeys(choices))
    more = ", ..." if len(distinct) > _MOST_CHOICES_LISTED else ""
    return f"use one of {', '.join(distinct[:_MOST_CHOICES_LISTED])}{more}"


def _quote(node: Node) -> str:
    if isinstance(node, Labelled):
        return f"{node.label}:{_quote(node.value)}"
    text = one_line(node)
    if len(text) <= _LONGEST_QUOTE:
        return text
    if isinstance(node, Call):
        return f"({node.head} ...)"
    return "{...}" if isinstance(node, Braces) else text[:_LONGEST_QUOTE] + "..."
