"""Compiles the grammar to the C++ tables that parser.cpp runs: `compile_tables.py GRAMMAR FOLDER`.

Lark makes the LALR tables of one statement, and interegular an automaton for each terminal. The
lexer is the product of those automata, over bytes. States are numbered in the order of a search
from the start, so that every build writes the same files.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import interegular
from lark import Lark
from lark.grammar import Rule
from lark.lexer import TerminalDef
from lark.parsers.lalr_analysis import Shift

END = "$END"
HEADER = """// Generated from tptp.lark by compile_tables.py.
#pragma once
#include <cstdint>
namespace hammer::parsers {
"""


def braces(values: Iterable[object]) -> str:
    return "{" + ",".join(map(str, values)) + "}"


def table(declaration: str, rows: Iterable[object]) -> str:
    return f"inline constexpr {declaration} = {braces(rows)};\n".replace("},", "},\n")


def bits(numbers: Iterable[int]) -> str:
    return f"{sum(1 << number for number in numbers):#x}"


def tree_name(rule: Rule) -> str:
    return str(rule.alias or rule.options.template_source or rule.origin.name)


def enumerator(label: str) -> str:
    return f"{label}_" if label in ("xor", "operator") else label  # Keywords of C++.


def lexer_tables(terminals: list[TerminalDef]) -> str:
    """State 0 is dead and 1 the start. A state is the set of automata still alive, with theirs."""
    automata = [interegular.parse_pattern(t.pattern.to_regexp()).to_fsm() for t in terminals]
    live = [{state for state in fsm.states if fsm.islive(state)} for fsm in automata]
    states = [(), tuple((index, fsm.initial) for index, fsm in enumerate(automata))]
    rows = []
    for state in states:
        row = []
        for byte in range(256):
            moves = (
                (index, automata[index].map[at].get(automata[index].alphabet[chr(byte)]))
                for index, at in state
            )
            target = tuple((index, at) for index, at in moves if at in live[index])
            if target not in states:
                states.append(target)
            row.append(states.index(target))
        rows.append(braces(row))
    matches = (bits(i for i, at in state if at in automata[i].finals) for state in states)
    return table("uint8_t kNextState[][256]", rows) + table("uint64_t kMatches[]", matches)


def parser_tables(lark: Lark, columns: list[str], labels: list[str]) -> str:
    """An action is a state to shift to, or ~n to reduce by rule n. State 0 is the start."""
    lalr: Any = lark.parser.parser._parse_table
    rules = sorted(lark.rules, key=str)
    heads = sorted({str(rule.origin.name) for rule in rules})
    order = [lalr.start_states["statement"]]
    for state in order:
        for _, (kind, target) in sorted(lalr.states[state].items()):
            if kind is Shift and target not in order:
                order.append(target)
    codes: dict[object, int] = {state: number for number, state in enumerate(order)}
    codes |= {rule: ~number for number, rule in enumerate(rules)}

    def row(state: int, names: list[str]) -> str:
        actions = lalr.states[state]
        return braces(codes[actions[name][1]] if name in actions else 0 for name in names)

    def describe(rule: Rule) -> str:
        name = tree_name(rule)
        label = f"Label::{enumerator(name)}" if name in labels else "kInlined"
        return braces([len(rule.expansion), heads.index(rule.origin.name), label])

    expected = (
        bits(index for index, name in enumerate(columns) if name in lalr.states[state])
        for state in order
    )
    return (
        "struct Rule { uint8_t length; uint8_t head; Label label; };\n"
        f"inline constexpr Label kInlined{{{len(labels)}}};\n"
        f"inline constexpr int kAccepted = {codes[lalr.end_states['statement']]};\n"
        + table("Rule kRules[]", map(describe, rules))
        + table(f"int16_t kActions[][{len(columns)}]", (row(state, columns) for state in order))
        + table(f"int16_t kGotos[][{len(heads)}]", (row(state, heads) for state in order))
        + table("uint64_t kExpected[]", expected)
    )


def makes_tree(rule: Rule) -> bool:
    """A `?rule` without an alias has one child throughout this grammar, and stands for it."""
    return bool(rule.alias) or not (rule.origin.name.startswith("_") or rule.options.expand1)


def compile_grammar(grammar: Path, folder: Path) -> None:
    text = grammar.read_text(encoding="utf-8")
    lark = Lark(text, parser="lalr", start="statement", maybe_placeholders=False)
    # Keywords first: of the terminals that match and are expected, the lexer takes the first.
    terminals = sorted(lark.terminals, key=lambda t: (t.pattern.type != "str", t.name))
    columns = [terminal.name for terminal in terminals] + [END]
    if len(columns) > 64:
        sys.exit("a set of terminals must fit in 64 bits")
    kept = {t.name for t in terminals if t.pattern.type == "re"} - set(lark.ignore_tokens)
    labels = sorted(kept) + sorted({tree_name(rule) for rule in lark.rules if makes_tree(rule)})

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "labels.hpp").write_text(
        HEADER
        + f"enum class Label : uint8_t {braces(map(enumerator, labels))};\n"
        + f"inline constexpr int kTokenLabels = {len(kept)};\n"
        + table("const char* kLabelNames[]", (f'"{label}"' for label in labels))
        + "}\n"
    )
    (folder / "tables.hpp").write_text(
        HEADER
        + lexer_tables(terminals)
        + parser_tables(lark, columns, labels)
        + table("Label kTokens[]", (f"Label::{c}" if c in kept else "kInlined" for c in columns))
        + f"inline constexpr int kEnd = {columns.index(END)};\n"
        + f"inline constexpr uint64_t kIgnored = {bits(map(columns.index, lark.ignore_tokens))};\n"
        + "}\n"
    )


if __name__ == "__main__":
    compile_grammar(Path(sys.argv[1]), Path(sys.argv[2]))
