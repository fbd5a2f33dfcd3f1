"""Fails if the sources hold a message that no test expects.

A message is a chain of string literals with at least three words in all, wherever it is built,
so that one which reaches the user through a helper counts too. Help texts and assertions about
our own invariants are no messages.

A test expects a message if it quotes four neighbouring words that no other message has, or
else the whole message. Quotes are the `expected-error` and FileCheck lines of a lit test, and
the strings of a test that is a program.
"""

import argparse
import ast
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

RUN_LENGTH = 4
TOKEN = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | ^\#include[^\n]* | R"(\w*)\(.*?\)\1" | \b\d[\w']* | '(?:\\.|[^'\\])*'
    | (?P<strings>(?:"(?:\\.|[^"\\])*"\s*)+) | (?P<opening>[\w:]*\s*[({]) | :: | (?P<mark>[)},;?:])
    | \w+""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
NO_MESSAGE = re.compile(
    r"(\b|static_)assert\(|[uU]nreachable|InternalError"
    r"|cl::|Option<|clEnumVal|Registration|CLIOptions"
)
EXPECTATION = re.compile(
    r"expected-(?:error|warning|remark|note)(.*)"
    r"|^(?:\s*//)?\s*(?!RUN|(?:RE)?DEFINE|\S*-NOT:)[A-Z][A-Z\d_{}-]+:(.*)",
    re.MULTILINE,
)


def split_words(text):
    return tuple(re.findall(r"[a-z_][a-z_\d]*", re.sub(r"\\[nt]", " ", text).lower()))


def list_runs(words):
    return {words[start : start + RUN_LENGTH] for start in range(len(words) - RUN_LENGTH + 1)}


@dataclass
class Message:
    place: str = ""
    # The text between the values that are filled in.
    parts: list = field(default_factory=list)

    @property
    def phrases(self):
        return tuple(filter(None, map(split_words, self.parts)))

    @property
    def runs(self):
        return set().union(*map(list_runs, self.phrases))

    def is_prose(self):
        text = " ".join(part for part in self.parts if " " in part)
        return len(re.findall(r"(?<!\S)[A-Za-z][a-z]*[,;:]?(?!\S)", text)) >= 3


def join_strings(token):
    return "".join(re.findall(r'"((?:\\.|[^"\\])*)"', token))


def find_chains(path):
    """Yields the literals of each argument, statement or arm of a conditional, as one message."""
    text = path.read_text()
    if path.suffix == ".td":
        # Of a definition, only the code that reports an error reaches a user as a message.
        text = re.sub(r"(emitError\(.*?;|\n)|.", lambda m: m[1] or "", text, flags=re.DOTALL)
    chains, openings = [Message()], []
    for token in TOKEN.finditer(text):
        if token["strings"] and not any(map(NO_MESSAGE.search, openings)):
            line = text.count("\n", 0, token.start()) + 1
            chains[-1].place = chains[-1].place or f"{path}:{line}"
            chains[-1].parts += re.split(r"\{\d*(?::[^}]*)?\}", join_strings(token["strings"]))
        elif token["opening"]:
            start = text.rfind(";", 0, token.start()) + 1
            # A declaration has its type in front of its name.
            openings.append(text[start : token.end()].splitlines()[-1])
            chains.append(Message())
        elif token["mark"]:
            yield chains.pop()
            if token["mark"] in ")}" and openings:
                openings.pop()
            else:
                chains.append(Message())


def find_quotes(path):
    if path.suffix not in (".mlir", ".test", ".c", ".cpp", ".py"):
        return
    text = path.read_text()
    yield from (match[1] or match[2] or "" for match in EXPECTATION.finditer(text))
    if path.suffix in (".c", ".cpp"):
        yield from (join_strings(token["strings"] or "") for token in TOKEN.finditer(text))
    elif path.suffix == ".py":
        nodes = set(ast.walk(ast.parse(text)))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        yield from (str(x.value) for x in nodes - docstrings if isinstance(x, ast.Constant))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+", help="folders of C++ and TableGen")
    parser.add_argument("--tests", type=Path, required=True, help="the folder of the tests")
    options = parser.parse_args()

    files = [path for folder in options.sources for path in sorted(folder.rglob("*"))]
    chains = (find_chains(path) for path in files if path.suffix in (".cpp", ".h", ".td"))
    messages = [chain for each in chains for chain in each if chain.is_prose()]
    quotes = {split_words(text) for path in options.tests.rglob("*") for text in find_quotes(path)}
    quoted_runs = set().union(*map(list_runs, quotes))
    owners = defaultdict(set)
    for message in messages:
        for run in message.runs:
            owners[run].add(message.phrases)

    def is_expected(message):
        if any(len(owners[run]) == 1 for run in message.runs & quoted_runs):
            return True
        whole = re.compile(".*".join(map(" ".join, message.phrases)))
        return any(whole.search(" ".join(quote)) for quote in quotes)

    missing = [message for message in messages if not is_expected(message)]
    for message in missing:
        print(f"{message.place}: no test expects: {'...'.join(message.parts)}")
    print(f"{len(messages) - len(missing)} of {len(messages)} messages are expected by a test")
    return 1 if missing or not messages else 0


if __name__ == "__main__":
    sys.exit(main())
