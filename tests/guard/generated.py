"""Hypothesis strategies for shell text."""

from hypothesis import strategies as st

PIECES = [
    *r"""
        $( ) ( { } ${ $(( )) ` ' " \ ; ;; & && | || < > >> << <<- <<< <( [[ ]] # ! * ~ = , $
        if then else fi for in do done while case esac function EOF x=1 $x $@ $1 a[0]= .. / -
        rm -rf cd git reset --hard push -f cat .env sh -c eval xargs find -exec {} echo printf
        python3 open( sudo env ssh psql curl -d@ grep -r read trap export Remove-Item $_ @' %x%
    """.split(),
    *(" ", " ", " ", "\n", "\t", "\r\n", "é", "\0", "\ud800", "\ue000"),
]
fragments = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
hostile_text = fragments | st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join) | st.text()

_names = st.sampled_from(["alpha", "beta", "gamma", "delta"])
_plain_words = st.sampled_from(
    [
        "a",
        "-x",
        "'b; c'",
        '"d | e"',
        r"f\ g",
        "$v",
        '"${v:-h}"',
        "*.py",
        "if",
        "i#j",
        "k=l",
        "$'m\\n'",
    ]
)
_redirects = st.sampled_from(["", "", " > out", " 2>&1", " < in", " >> log"])


def _simple(words):
    return st.builds(
        lambda name, args, redirect: " ".join([name, *args]) + redirect,
        _names,
        st.lists(words, max_size=3),
        _redirects,
    )


def _compound(inner):
    shapes = [
        *("{0}; {1}", "{0}\n{1}", "{0} && {1}", "{0} || {1}", "{0} | {1}", "{0} & {1}"),
        *("( {0} ); {1}", "{{ {0}; }}; {1}", "if {0}; then {1}; fi", "while {0}; do {1}; done"),
        *("for v in a; do {0}; done; {1}", "case $v in a|b) {0};; *) {1};; esac"),
        *("{0} # gamma; delta\n{1}", "alpha <<'END'\nbeta $(gamma)\nEND\n{0}; {1}"),
        *("alpha $( {0} ); {1}", 'alpha "x $( {0} ) y"; {1}', "alpha <( {0} ); {1}"),
    ]
    return st.builds(str.format, st.sampled_from(shapes), inner, inner)


valid_scripts = st.recursive(_simple(_plain_words), _compound, max_leaves=8)
