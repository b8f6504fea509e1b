//! The findings of this layer.

crate::diagnostic::codes! {
    SYNTAX = "syntax" {
        why: "The text does not follow the grammar of its format, so nothing can be said about what it means. \
              The usual causes are a missing comma, `=` or quote, and an expression that goes on over a line \
              break without parentheses around it.",
        bad: "locals {\n  zones = [\"a\" \"b\"]\n}\n",
        good: "locals {\n  zones = [\"a\", \"b\"]\n}\n",
    }
    UNCLOSED = "unclosed" {
        why: "A block, bracket, string, heredoc, comment or template directive is opened and never closed. \
              A quoted string must close on the line where it opens.",
        bad: "locals {\n  zone = \"a\"\n",
        good: "locals {\n  zone = \"a\"\n}\n",
    }
    INVALID_ESCAPE = "invalid-escape" {
        why: "In a quoted string a backslash starts one of \\n, \\r, \\t, \\\", \\\\, \\uNNNN and \\UNNNNNNNN. \
              A backslash that is meant as text, as in a pattern or a Windows path, is written twice.",
        bad: "locals {\n  digits = \"\\d+\"\n}\n",
        good: "locals {\n  digits = \"\\\\d+\"\n}\n",
    }
    DUPLICATE_ARGUMENT = "duplicate-argument" {
        why: "A block may set each argument only once.",
        bad: "locals {\n  zone = \"a\"\n  zone = \"b\"\n}\n",
        good: "locals {\n  zone = \"b\"\n}\n",
    }
    SYNTAX_LIMIT = "syntax-limit" {
        why: "terravet reads up to 512 levels of nesting, 1024 operators in a row and 1,500,000 expressions and \
              blocks in one file. The limits keep time and memory bounded on any input.",
        bad: concat!("locals {\n  n = ", times_512!("-"), "1\n}\n"),
        good: "locals {\n  n = 1\n}\n",
    }
}

macro_rules! times_512 {
    ($text:expr) => { times_512!(@8 times_512!(@8 times_512!(@8 $text))) };
    (@8 $text:expr) => { concat!($text, $text, $text, $text, $text, $text, $text, $text) };
}
use times_512;
