"""Follows a syntax tree along every path that it may take, and records the commands.

Each step takes the states that the shell may be in, and gives the states after it succeeds
and after it fails. That is how `cd build && rm -rf *` differs from `cd build; rm -rf *`.
"""

from __future__ import annotations

from hookkit.shell import syntax
from hookkit.shell.builtins import BUILTINS
from hookkit.shell.command import (
    MAX_FACTS,
    Command,
    Context,
    Outcome,
    Reading,
    Redirects,
    State,
    Variables,
)
from hookkit.shell.expansion import Expander
from hookkit.shell.parser import parse
from hookkit.shell.words import SOMETHING, UNKNOWN, Word, joined
from hookkit.shell.wrappers import runs_other_code

MAX_STATES = 16
_ANY_ARGUMENTS = [Word(SOMETHING)] * 9  # for a function whose caller is not seen


def merged(states: list[State]) -> list[State]:
    """Without repeats. Past the limit, the earliest and the latest are kept."""
    distinct: list[State] = []
    for state in states:
        for position, other in enumerate(distinct):
            if state.is_like(other):
                kept = other if other.folder_if_cd_failed else state
                if state.succeeded != other.succeeded:
                    in_both = tuple(c for c in state.succeeded if c in other.succeeded)
                    kept = kept.but(succeeded=in_both)
                distinct[position] = kept
                break
        else:
            distinct.append(state)
            del distinct[MAX_STATES // 2 : -MAX_STATES // 2]
    return distinct


class Walker:
    def __init__(self, home: str) -> None:
        self.home = home
        self.reading = Reading()
        self.made_folders: set[str] = set()
        self.writers: dict[str, Command] = {}  # by the file that a command's output went to
        self.traps: list[Word] = []
        self._functions: dict[str, syntax.Node] = {}
        self._uncalled: dict[str, syntax.Node] = {}
        self._steps = 0
        self._expanded = 0

    def run_shell(self, text: str, state: State, context: Context) -> None:
        """A shell from its start to its exit."""
        outer_traps, self.traps = self.traps, []
        succeeded, failed = self.run_text(text, state, context)
        last = merged(succeeded + failed) or [state]
        fired: set[str] = set()  # a trap may set another, or itself again
        for trap in self.traps:
            for ending in last if trap not in fired else ():
                self.run_text(trap, ending, context)
            fired.add(trap)
        # A function may be called in ways that cannot be seen, so none goes unjudged.
        while self._uncalled and not context.depth:
            self._call(next(iter(self._uncalled)), _ANY_ARGUMENTS, last[0], context)
        self.traps = outer_traps

    def run_text(self, text: str, state: State, context: Context) -> Outcome:
        self.count_expansion(len(text))
        if context.dialect == "sh":
            tree, understood = parse(text, context.depth)
        else:
            from hookkit.shell.windows_parser import parse_windows

            tree, understood = parse_windows(text, context.dialect, context.depth)
        self.reading.understood &= understood
        return self.walk(tree, [state], context.deeper())

    def capture(self, node: syntax.Node, state: State, context: Context) -> list[Command]:
        """Run in a subshell, and give the commands whose output is captured."""
        captured: list[Command] = []
        self.walk(node, [state], context.but(stdout=captured))
        return captured

    def count_expansion(self, characters: int) -> None:
        self._expanded += characters
        if self._expanded > (limit := 4 * syntax.MAX_CHARACTERS):
            raise syntax.LimitError(f"it expands to more than {limit:,} characters")

    def walk(self, node: syntax.Node, states: list[State], context: Context) -> Outcome:
        if isinstance(node, syntax.Simple):
            if len(states) == 1:
                return self._simple(node, states[0], context)
            outcomes = [self._simple(node, state, context) for state in states]
            succeeded = merged([state for outcome in outcomes for state in outcome[0]])
            return succeeded, merged([state for outcome in outcomes for state in outcome[1]])
        if isinstance(node, syntax.Sequence):
            return self._sequence(node, states, context)
        if isinstance(node, syntax.Chain):
            return self._chain(node, states, context)
        if isinstance(node, syntax.Pipeline):
            return self._pipeline(node, states, context)
        if isinstance(node, syntax.Branches):
            return self._branches(node, states, context)
        if isinstance(node, syntax.Loop):
            return self._loop(node, states, context)
        if isinstance(node, syntax.Redirected):
            return self._redirected(node, states, context)
        if isinstance(node, syntax.Subshell):
            inner = context.but(background=True) if node.background else context
            self.walk(node.body, states, inner)
        elif isinstance(node, syntax.Function):
            if node.name in self._uncalled:
                self._call(node.name, _ANY_ARGUMENTS, states[0], context)
            self._functions[node.name] = self._uncalled[node.name] = node.body
        return states, states

    def _sequence(self, node: syntax.Sequence, states: list[State], context: Context) -> Outcome:
        succeeded, failed = states, states
        for step in node.steps:
            succeeded, failed = self.walk(step, states, context)
            if succeeded is not failed:
                # `set -e` does not end the shell when the first link of a chain fails.
                is_chain = isinstance(step, syntax.Chain)
                failed = [state for state in failed if is_chain or not state.exits_on_error]
            # Code that seems unreachable is judged all the same.
            states = (succeeded if succeeded is failed else merged(succeeded + failed)) or states
        return succeeded, failed

    def _chain(self, node: syntax.Chain, states: list[State], context: Context) -> Outcome:
        succeeded: list[State] = states
        failed: list[State] = []
        for operator, step in node.links:
            if operator == "&&":
                succeeded, also_failed = self.walk(step, succeeded or states, context)
                failed = merged(failed + also_failed)
            else:
                also_succeeded, failed = self.walk(step, failed or states, context)
                succeeded = merged(succeeded + also_succeeded)
        return succeeded, failed

    def _pipeline(self, node: syntax.Pipeline, states: list[State], context: Context) -> Outcome:
        if len(node.stages) == 1:
            succeeded, failed = self.walk(node.stages[0], states, context)
            return (failed, succeeded) if node.negated else (succeeded, failed)
        for state in states:
            inner = context
            for stage in node.stages[:-1]:
                inner = context.but(stdin=tuple(self.capture(stage, state, inner)))
            self.walk(node.stages[-1], [state], inner)
        return states, states

    def _branches(self, node: syntax.Branches, states: list[State], context: Context) -> Outcome:
        ends: list[State] = []
        for condition, body in node.branches:
            taken, others = self.walk(condition, states, context) if condition else (states, states)
            succeeded, failed = self.walk(body, taken or states, context)
            ends, states = merged(ends + succeeded + failed), others or states
        if node.otherwise:
            succeeded, failed = self.walk(node.otherwise, states, context)
            states = succeeded + failed
        ends = merged(ends + states)
        return ends, ends

    def _loop(self, node: syntax.Loop, states: list[State], context: Context) -> Outcome:
        ends: list[State] = []
        for state in states:
            values = Expander(self, state, context).words(node.values)
            current = [state]
            for value in values or [Word(SOMETHING)]:
                item = value.reworded(value.replace(UNKNOWN, SOMETHING))
                binding: Variables = {node.variable or "_": (item,)}
                current = merged([before.with_variables(binding) for before in current])
                succeeded, failed = self.walk(node.body, current, context)
                current = merged(succeeded + failed) or current
            ends = merged(ends + current)
        return ends, ends

    def _redirected(
        self, node: syntax.Redirected, states: list[State], context: Context
    ) -> Outcome:
        for state in states:
            self._simple(node.carrier, state, context)
        return self.walk(node.body, states, context.but(stdin=self.reading.commands[-1].stdin))

    def _simple(self, node: syntax.Simple, state: State, context: Context) -> Outcome:
        self._steps += 1
        syntax.check_commands(self._steps)
        expander = Expander(self, state, context)
        argv = expander.words(node.words)
        before = expander.state
        assigned = _assign(node, expander) if node.assignments else {}
        redirects: Redirects = ()
        if node.redirects:
            redirects, context = _redirect(node, expander)
        state = expander.state
        if not argv and not node.redirects:
            return [state], [state]
        is_prefix = not any(target.endswith("[@]") for target, _ in node.assignments)
        if assigned and argv and is_prefix:  # they last for this command only
            inner = state.exporting(assigned)
            outcome = self.run(argv, node.text, inner, context, redirects)
            if len(outcome[0]) == 1 and outcome[0][0].is_like(inner):
                return [before.but(succeeded=outcome[0][0].succeeded)], [before]
            return outcome
        return self.run(argv, node.text, state, context, redirects)

    def run(
        self, argv: list[Word], text: str, state: State, context: Context, redirects: Redirects = ()
    ) -> Outcome:
        """Record a command whose words are expanded, and follow it into whatever it runs."""
        syntax.check_nesting(context.depth)
        while len(argv) > 1 and argv[0] == UNKNOWN:  # as in `$SUDO rm`
            self.reading.understood = False
            argv = argv[1:]
        if context.dialect != "sh" and argv:
            from hookkit.shell.cmdlets import as_posix

            argv = as_posix(argv, context)
        command = Command(argv, context.text or text, state, context)
        command.redirects = redirects
        self.reading.commands.append(command)
        syntax.check_commands(len(self.reading.commands))
        if context.stdout is not None:
            context.stdout.append(command)
        for operator, target in redirects:
            if operator != "<":
                self.writers[state.path_of(target)] = command
        if command.name in self._functions and command.name not in context.functions:
            return self._call(command.name, command.args, state, context)
        if builtin := BUILTINS.get(command.program):
            return builtin(self, command)
        if runs_other_code(command) or (self.writers and "/" in command.name):
            from hookkit.shell.unwrap import unwrap

            if outcome := unwrap(self, command):
                return outcome
        same = [state]
        if command.program == "git" and "commit" in command.args:
            return [state.but(succeeded=(*state.succeeded[-MAX_FACTS:], command))], same
        return same, same

    def _call(self, name: str, args: list[Word], state: State, context: Context) -> Outcome:
        self._uncalled.pop(name, None)
        inner = context.deeper(functions=(*context.functions, name))
        entry = state.but(arguments=tuple(args))
        succeeded, failed = self.walk(self._functions[name], [entry], inner)
        ends = [end.but(arguments=state.arguments) for end in merged(succeeded + failed)] or [state]
        return ends, ends


def _assign(node: syntax.Simple, expander: Expander) -> Variables:
    assigned: Variables = {}
    for target, raw_values in node.assignments:
        name = target.partition("[")[0].rstrip("+")
        before = expander.state.variables.get(name, ()) if "+" in target else ()
        if target.endswith("[@]"):
            assigned[name] = (*before, *expander.words(raw_values))
        else:
            assigned[name] = (joined([*before, expander.one_word(raw_values[0])], ""),)
        expander.state = expander.state.with_variables({name: assigned[name]})
    return assigned


def _redirect(node: syntax.Simple, expander: Expander) -> tuple[Redirects, Context]:
    """The files that a command is redirected to or from, and its context with the new stdin."""
    files, context = [], expander.context
    for redirect in node.redirects:
        operator, target = redirect.operator, expander.one_word(redirect.target)
        if operator.startswith("<<") or (operator == "<" and target.sources):
            is_pipe = target == "/dev/fd/63"
            context = context.but(stdin=target.sources if is_pipe else (target,))
        if operator == "<":
            files.append(("<", target))
        elif ">" in operator and not (operator == ">&" and target.strip("0123456789-") == ""):
            files.append((">>" if operator.endswith((">>", "<>")) else ">", target))
    return tuple(files), context
