"""Rewrites nested statements in the forms that a person would choose. Nothing here changes what they do."""

import re
from dataclasses import replace

from emu.porting.translate.code import Test, truth_of
from emu.porting.translate.graph import Do, Role
from emu.porting.translate.tree import If, Loop, Suite, Try, Writer, breaks, code_in, never_ends, size_of

_SHORT, _LONG = 4, 7  # statements: a short branch leaves early, so that a long one need not be indented
_LONGEST_CHOICE = 100  # characters


def tidy(suite: Suite, needless: str = "") -> Suite:
    """`needless` is the statement that running off the end amounts to: "continue", "return" or nothing."""
    suite = [each for each in suite if not isinstance(each, Do) or str(each)]
    if needless and suite and isinstance(suite[-1], Do) and str(suite[-1]) == needless:
        return tidy(suite[:-1], needless)
    done: Suite = []
    for node in suite:
        if never_ends(done):
            break
        last = needless if node is suite[-1] else ""
        if isinstance(node, Do):
            done.append(node)
        else:
            done += (
                _loop(node, last)
                if isinstance(node, Loop)
                else _if(node, last)
                if isinstance(node, If)
                else _try(node, last)
            )
    for index, node in reversed(list(enumerate(done))):
        match node, done[index + 1 :]:
            case If(test, [*body, Do() as end], []), rest if str(end) == needless and size_of(rest) < _LONG:
                done[index:] = _if(If(test, body, rest, node.line), needless)
    return _with_flags_late(_without_go_betweens(done))


def _if(node: If, needless: str) -> Suite:
    test, body, otherwise = node.test, tidy(node.body), tidy(node.otherwise)
    if (
        size_of(otherwise) < size_of(body)
        and never_ends(otherwise)
        and size_of(otherwise) <= _SHORT
        and not _is_a_chain(otherwise)
    ):
        test, body, otherwise = test.opposite, otherwise, body
    is_a_guard = size_of(body) <= _SHORT and size_of(otherwise) >= _LONG and not _is_a_chain(otherwise)
    if needless and not is_a_guard:
        body, otherwise = tidy(body, needless), tidy(otherwise, needless)
    elif needless:
        otherwise = tidy(otherwise, needless)
    is_backwards = size_of(body) > _SHORT and _is_unequal(test)
    if not code_in(body) or (never_ends(otherwise) and (is_backwards or not never_ends(body))):
        test, body, otherwise = test.opposite, otherwise, body
    if not code_in(body):
        return [Do(test.text, node.line, targets=("_",))] * bool(re.search(r"\w\(", test.text))
    if simple := _as_one_statement(test, body, otherwise):
        return [simple]
    if never_ends(body) or not code_in(otherwise):
        match code_in(body):
            case [If(inner, inside, [])]:
                comments = [each for each in body if isinstance(each, Do)]
                return [*comments, If(test.joined("and", inner), inside, [], node.line), *otherwise]
        return [If(test, body, [], node.line), *otherwise]
    is_backwards = _is_unequal(test) or (_is_a_chain(body) and size_of(otherwise) <= _LONG)
    if is_backwards and not _is_a_chain(otherwise):
        test, body, otherwise = test.opposite, otherwise, body
    if _is_a_chain(otherwise) and isinstance(following := otherwise[-1], If):
        following.body = otherwise[:-1] + following.body
        otherwise = [following]
    return [If(test, body, otherwise, node.line)]


def _as_one_statement(test: Test, body: Suite, otherwise: Suite) -> Do | None:
    """Use `min`, `max` or a conditional expression, where an IF only chooses a value."""
    match body, otherwise:
        case [Do(value, targets=(name,), sign="=") as assignment], []:
            for word, (less, more) in (("max", (name, value)), ("min", (value, name))):
                forms = (f"{less} < {more}", f"{less} <= {more}", f"{more} > {less}", f"{more} >= {less}")
                if test.text in forms and assignment.role is Role.PURE:
                    return replace(assignment, text=f"{word}({name}, {value})")
        case [Do(one, targets=(name,), sign="=") as assignment], [Do(other, targets=names, sign="=")]:
            text = f"{one} if {test.text} else {other}"
            if names == (name,) and len(name + text) <= _LONGEST_CHOICE and " if " not in one + other:
                return replace(assignment, text=text)
    return None


def _is_unequal(test: Test) -> bool:
    return re.fullmatch(r"\w+ (!= \S+|not in \([^()]*\))", test.text) is not None


def _is_a_chain(suite: Suite) -> bool:
    return len(code_in(suite)) == 1 and isinstance(suite[-1], If)


def _try(node: Try, needless: str) -> Suite:
    body, otherwise = tidy(node.body), tidy(node.otherwise, needless)
    if never_ends(body):
        return [Try(node.attempt, body, [], node.line), *otherwise]
    return [Try(node.attempt, body, otherwise, node.line)]


def _loop(node: Loop, needless: str) -> Suite:
    head, body, otherwise = node.head, tidy(node.body, "continue"), tidy(node.otherwise, needless)
    match body[-2:]:
        case [If(test, [*inside, Do("continue")], [], line), Do("break")] if not breaks(inside):
            body = [*body[:-2], If(test.opposite, [body[-1]], [], line), *inside]
    match body[:1]:
        case [If(test, [Do("break")], [], line)] if head is None:
            return [Loop(test.opposite, body[1:], [], line or node.line)]
    if breaks(body):
        return [Loop(head, body, otherwise, node.line)]
    return [Loop(head, body, [], node.line), *otherwise]


def _without_go_betweens(suite: Suite) -> Suite:
    """Test or return a value at once, and not by way of a variable or a `break`."""
    for index in reversed(range(len(suite) - 1)):
        match suite[index : index + 2]:
            case [Do(text, targets=("has_left",)), If(Test("has_left" | "not has_left" as words)) as test]:
                test.test = truth_of(text) if words == "has_left" else truth_of(text).opposite
                del suite[index]
            case [Do(text, targets=(name,), sign="=") as value, Do(words)] if words == f"return {name}":
                suite[index : index + 2] = [Do(f"return {text}", value.line, Role.RETURN)]
            case [Loop(None, [*start, If(_, [Do("break")], []) as test], []), Do(role=Role.RETURN) as last]:
                if not breaks(start):
                    test.body = [last]
                    del suite[index + 1]
    return suite


def _with_flags_late(suite: Suite) -> Suite:
    for flag in [each for each in suite if isinstance(each, Do) and each.role is Role.FLAG]:
        at, name = suite.index(flag), re.compile(rf"\b{flag.targets[0]}\b")
        users = (
            n for n in range(at + 1, len(suite)) if any(map(name.search, Writer().rows(suite[n : n + 1])))
        )
        suite.insert(next(users, at + 1) - 1, suite.pop(at))
    return suite
