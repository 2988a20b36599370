"""Each verdict here is the one that GSD 1.14 gives."""

import pytest

from planls.dialects.gsd.model.link_patterns import pattern_error


@pytest.mark.parametrize(
    "pattern",
    r"""
    fetch.*api/cart  sum\(  [\u4e00-\u9fff]  \u{1F600}  \cA  \h  \8  \k<a>  \x  (?<a>x)(?P<b>y)
    (?i)cart  (?-s:.)  \p{Greek}\PL  [[:alpha:]_]  []a]  [^]a]  [\w-.]  [a-]  \Q(\E  \12  a{,3}
    import.*{.*sum.*}  a*?  ^*  (|a)  (a{40}|b){25}  ((a{40}){0}){40}  a{01}
    """.split(),  # noqa: SIM905
)
def test_an_accepted_pattern(pattern):
    assert pattern_error(pattern) is None


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("sum(", "`(` is never closed"),
        ("sum)", "`)` closes nothing"),
        ("lines[0", "`[` is never closed"),
        ("a(?!b)", "look-ahead"),
        ("(?<=a)b", "look-behind"),
        ("(?>a)", "kind of group"),
        (r"(a)\1", "back-references"),
        ("*.ts", "nothing to repeat"),
        ("a|+", "nothing to repeat"),
        ("count++", "repeats twice"),
        ("{*", "after a literal `{`"),
        ("[z-a]", "backwards"),
        (r"[a-\d]", "not a valid escape"),
        ("a\\", "not a valid escape"),
        (r"\é", "not a valid escape"),
        (r"\u{110000}", "beyond"),
        (r"\p{Script=Han}", "Unicode class"),
        (r"\p{Letter}", "Unicode class"),
        ("[[:letter:]]", "class name"),
        ("a{3,1}", "wrong order"),
        ("(a{40}){40}", "1,000 times"),
        ("(?<a>x)(?<a>y)", "two groups"),
        ("🚀" * 257, "longer than 512"),
    ],
)
def test_a_refused_pattern(pattern, reason):
    assert reason in pattern_error(pattern)
