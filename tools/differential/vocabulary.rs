//! What expressions are made of. In a form, `<sort>` is a hole for a value of that sort.

pub const VARIABLES: &[(&str, &str)] = &[
    ("s", "string"),
    ("n", "number"),
    ("b", "bool"),
    ("d", "any"),
    ("ls", "list(string)"),
    ("ln", "list(number)"),
    ("ld", "list(any)"),
    ("lo", "list(object({ a = string }))"),
    ("ss", "set(string)"),
    ("ms", "map(string)"),
    ("ml", "map(list(string))"),
    ("o", "object({ a = string, b = number })"),
    ("t", "tuple([string, number])"),
    ("secret", "string"),
    ("secrets", "list(string)"),
    ("secret_map", "map(string)"),
];

pub fn is_sensitive(variable: &str) -> bool {
    variable.starts_with("secret")
}

/// The content of the folder `files`.
pub const FILES: &[(&str, &[u8])] = &[
    ("a.txt", b"text\r\n"),
    ("binary", b"\xff\x00"),
    ("deep/b.json", b"{}"),
    ("greeting.tftpl", b"Hello, ${a}!\n"),
    ("value.tftpl", b"${a}"),
    ("loop.tftpl", b"%{ for v in a ~}\n${upper(v)}\n%{ endfor ~}\n"),
    ("broken.tftpl", b"${a"),
];

pub fn covers(function: &str) -> bool {
    let mut forms = FORMS.iter().flat_map(|(_, forms)| forms.iter());
    forms.any(|form| form.trim_start_matches("core::").split('(').next() == Some(function))
}

pub const ANY_SORT: &[&str] = &["str", "num", "bool", "null", "strs", "list", "list", "map", "map", "mixed"];

/// Each sort, with its unknowns and its literals.
#[rustfmt::skip]
pub const LEAVES: &[(&str, &[&str], &[&str])] = &[
    ("str", UNKNOWN_TEXT, &[
        r#""""#, r#""a""#, r#""b""#, r#""abc""#, r#""Hello, wide_world x-y""#, r#"" a b ""#, r#""1""#, r#""-2.50""#,
        r#""true""#, r#""a,b,,c""#, r#""l1\nl2\n""#, r#""é😀ß İ""#, r#""e\u0301x\r\n""#, r#""<a&b>\t\"q\"""#,
        r#""/a//b/../c.txt""#, r#""a/""#, r#""100%""#, r#""a%20b+c""#, "tostring(null)", r#"join(" ", range(50))"#,
    ]),
    ("num", &[
        "var.n", "var.n", "var.d", "length(var.ls)",
    ], &[
        "0", "1", "2", "3", "10", "(-1)", "(-7)", "0.1", "2.5", "(-0.5)", "1234.5678", "1e6", "1e-7",
        "9223372036854775807", "1e25", r#""4""#, r#"length("abc")"#,
    ]),
    ("int", &[
        "var.n", "var.d",
    ], &[
        "0", "0", "1", "1", "2", "2", "3", "4", "8", "16", "(-1)", "(-3)", "0.5", r#""1""#,
    ]),
    ("bool", &[
        "var.b", "var.b", "var.d", r#"(var.secret == "")"#,
    ], &[
        "true", "true", "false", "false", r#""true""#, r#""0""#, "var.b",
    ]),
    ("null", &[
        "var.d",
    ], &[
        "null", "null", "tostring(null)", "tolist(null)", r#"(true ? null : ["a"])"#, "(true ? null : var.ms)",
        "(true ? null : var.o)",
    ]),
    ("strs", &[
        "var.ls", "var.ss", "var.d", "var.secrets", r#"[var.s, "a"]"#, r#"toset([var.s, "a"])"#, "tolist([var.s])",
    ], &[
        "[]", r#"["a"]"#, r#"["b", "a"]"#, r#"["a", "", "a"]"#, r#"["a", null]"#, r#"tolist(["b", "c"])"#,
        r#"toset(["b", "a"])"#, r#"["a", sensitive("b")]"#, r#"split(",", "1,10,2")"#,
    ]),
    ("list", &[
        "var.ls", "var.ln", "var.ss", "var.t", "var.lo", "var.d", "var.ld", "[var.d]", "[var.n, 1]",
        r#"[var.ls, ["a"]]"#, "[var.d, { a = 1 }]", "toset([var.n, 1])",
    ], &[
        "[]", "[1]", "[3, 1, 2]", r#"["a", "b"]"#, r#"["a", 1, true]"#, "[null]", "[true, false]",
        "[[1], [2, 3], []]", "[1, [2]]", "tolist([])", "tolist([1, 2])", r#"tolist(["a"])"#, "toset([])",
        "toset([10, 9])", r#"toset(["a", "b"])"#, r#"[{ a = 1 }, { a = "x" }]"#, "tolist([{ a = 2 }, { a = 1 }])",
        "toset([{ a = 10 }, { a = 9 }])", "[{ a = 1 }, { b = [] }]", "[1, sensitive(2)]", "[{ a = null }, null]",
    ]),
    ("map", &[
        "var.ms", "var.o", "var.ml", "var.d", "var.secret_map", "{ a = var.s }", "{ a = var.d, b = 1 }",
        r#"tomap({ a = var.s, b = "x" })"#,
    ], &[
        "{}", "{ a = 1 }", r#"{ a = "x", b = 2 }"#, "{ b = true, c = null }", r#"{ a = ["x"], b = ["x", "y"] }"#,
        "{ a = { b = 1 } }", r#"{ a = [], b = "x" }"#, "tomap({})", r#"tomap({ a = "x" })"#,
        "tomap({ b = 1, c = 2 })", r#"{ a = sensitive("x"), b = "y" }"#,
    ]),
    ("key", UNKNOWN_TEXT, &[
        r#""a""#, r#""a""#, r#""b""#, r#""c""#, r#""0""#,
    ]),
    ("cidr", UNKNOWN_TEXT, &[
        r#""10.0.0.0/16""#, r#""10.1.2.3/24""#, r#""192.168.0.0/30""#, r#""0.0.0.0/0""#, r#""010.0.0.0/8""#,
        r#""255.255.255.255/32""#, r#""fd00:1::/56""#, r#""::/0""#, r#""2001:db8::1/126""#, r#""10.0.0.0""#,
        r#""10.0.0.0/33""#, r#""10.0.256.0/24""#,
    ]),
    ("time", UNKNOWN_TEXT, &[
        r#""2020-01-02T00:04:05Z""#, r#""2024-02-29T23:59:59.75+01:30""#, r#""1999-12-31T12:00:00-08:00""#,
        r#""2020-01-02T00:04:05+00:00""#, r#""2023-02-29T00:00:00Z""#, r#""2020-01-02""#, r#""2020-01-02t00:04:05z""#,
        r#""2020-01-02T3:04:05Z""#, r#""2020-01-02T03:04:05,5Z""#, r#""2020-01-02T03:04:60Z""#,
    ]),
    ("span", UNKNOWN_TEXT, &[
        r#""1h""#, r#""-1.5h30m""#, r#""0""#, r#""8760h""#, r#"".5s""#, r#""10ms""#, r#""1d""#, r#""5""#,
        r#""+1m1.s""#,
    ]),
    ("datelayout", UNKNOWN_TEXT, &[
        r#""YYYY-MM-DD hh:mm:ss""#, r#""YY M MMM MMMM D EEE EEEE""#, r#""h H HH AA aa m s""#, r#""Z ZZZ ZZZZ ZZZZZ""#,
        r#""'at' h 'o''clock' ''""#, r#""YYY""#, r#""T""#, r#""'open""#, r#""é""#,
    ]),
    ("layout", UNKNOWN_TEXT, &[
        r#""%s""#, r#""%v""#, r#""%v""#, r#""%#v""#, r#""%d""#, r#""%5d|""#, r#""%-5s|""#, r#""%05d""#, r#""%+.2f""#,
        r#""%08.3f""#, r#""%e""#, r#""%.3G""#, r#""%g""#, r#""%q""#, r#""%6.2q""#, r#""%t""#, r#""%x""#, r#""%#X""#,
        r#""%#o""#, r#""% b""#, r#""%.3d""#, r#""%.1s""#, r#""%.0s""#, r#""%8v""#, r#""a%%%s""#, r#""%s-%s""#,
        r#""%[2]v %[1]v""#, r#""%[1]s%[1]s""#, r#""%z""#, r#""%""#, r#""%5%""#, r#""%.f""#, r#""plain""#,
    ]),
    ("pattern", UNKNOWN_TEXT, &[
        r#""a""#, r#""[a-z]+""#, r#""^(\\w)(\\w*)""#, r#""(?P<x>a)|(?P<y>b)""#, r#""(a)?(b)""#, r#""\\d+""#,
        r#""b*""#, r#""(?i)h.l""#, r#""\\s""#, r#""(""#, r#""(?P<x>a)(b)""#, r#""$""#, r#""(?=a)""#,
    ]),
    ("search", UNKNOWN_TEXT, &[
        r#""a""#, r#""""#, r#"",""#, r#""/""#, r#""/[ab]/""#, r#""/(l)(\\d)?/""#, r#""/b*/""#, r#""/(/""#, r#""//""#,
    ]),
    ("swap", UNKNOWN_TEXT, &[
        r#""""#, r#""-""#, r#""$1""#, r#""$1x""#, r#""$${1}y""#, r#""$$""#, r#""$0$0""#, r#""$""#,
    ]),
    ("base", UNKNOWN_TEXT, &[
        r#""""#, r#""YQ==""#, r#""YWJj""#, r#""YQ""#, r#""YR==""#, r#""w6k=""#, r#""/w==""#, r#""YQBiAA==""#,
        r#""//5hAA==""#, r#""YW\nJj""#, r#""!""#, r#""H4sIAAAAAAAA/0pMSgYEAAD//8JBJDUDAAAA""#,
    ]),
    ("charset", UNKNOWN_TEXT, &[
        r#""UTF-8""#, r#""UTF-16LE""#, r#""utf-16be""#, r#""UTF-16""#, r#""ISO-8859-1""#, r#""windows-1252""#,
        r#""utf8""#,
    ]),
    ("namespace", UNKNOWN_TEXT, &[
        r#""dns""#, r#""url""#, r#""oid""#, r#""x500""#, r#""6ba7b810-9dad-11d1-80b4-00c04fd430c8""#, r#""DNS""#,
    ]),
    ("json", UNKNOWN_TEXT, &[
        r#""{}""#, r#"" [1, 2.50, null] ""#, r#""{\"a\": {\"b\": [true]}}""#, r#""\"\\u00e9\"""#, r#""1e30""#,
        r#""null""#, r#""{\"a\":1,\"a\":2}""#, r#""[1,]""#, r#""{a:1}""#, r#""1 2""#, r#""""#,
    ]),
    ("yaml", UNKNOWN_TEXT, &[
        r#""a: 1""#, r#""- a\n- b: [1, 2]\n""#, r#""[yes, n, Off, ~, 0x1F, 0o17, 017, 1_000, 1e3, .5, +1, 1:30]""#,
        r#""a: 2001-01-02\nb: 2001-01-02T03:04:05.5+01:00""#, r#""a: &x {p: 1}\nb: {p: 2, <<: *x}""#,
        r#""a: |\n  1\nb: >-\n  x\n  y\nc:""#, r#""{1: a, true: b, 1.50: c}""#, r#""---""#, r#""""#, r#""a: !Ref x""#,
        r#""a: 1\n---\nb: 2""#, r#""a: [1""#, r#""{null: 1}""#, r#""a: !!str 1""#,
    ]),
    ("csv", UNKNOWN_TEXT, &[
        r#""a,b\n1,2\n\n3,4""#, r#""a""#, r#""a,b\r\n\"x,\"\"y\",\r\n""#, r#""a,a\n1,2""#, r#""a,b\n1""#,
        r#""a\nx\"y""#, r#""a\n\"x\"y""#, r#""""#,
    ]),
    ("path", UNKNOWN_TEXT, &[
        r#""files/a.txt""#, r#""./files/deep/../a.txt""#, r#""files/deep/b.json""#, r#""files/greeting.tftpl""#,
        r#""files/binary""#, r#""files/none""#, r#""files""#,
    ]),
    ("template", UNKNOWN_TEXT, &[
        r#""files/greeting.tftpl""#, r#""files/greeting.tftpl""#, r#""files/value.tftpl""#, r#""files/loop.tftpl""#,
        r#""files/broken.tftpl""#, r#""files/a.txt""#, r#""files/none""#,
    ]),
    ("glob", UNKNOWN_TEXT, &[
        r#""*""#, r#""**""#, r#""*.t*""#, r#""**/*.json""#, r#""deep/*""#, r#""{a,b}.*""#, r#""[a-b]*""#,
        r#""?.txt""#, r#""../files/a.txt""#, r#""none/*""#, r#""a.txt""#, r#""deep/**""#,
    ]),
    ("mixed", &[
        "var.d", "var.o.a",
    ], &[
        "null", "1", r#""a""#,
    ]),
];

const UNKNOWN_TEXT: &[&str] = &["var.s", "var.s", "var.d", "var.secret", r#""a${var.s}""#];

/// Each sort, with the calls and operations that give one.
#[rustfmt::skip]
pub const FORMS: &[(&str, &[&str])] = &[
    ("str", &[
        "abspath(<path>)", "base64decode(<base>)", "base64encode(<str>)", "base64gunzip(<base>)", "base64gzip(<str>)",
        "base64sha256(<str>)", "base64sha512(<str>)", "basename(<str>)", "bcrypt(<str>, var.n)", "chomp(<str>)",
        "cidrhost(<cidr>, <num>)", "cidrnetmask(<cidr>)", "cidrsubnet(<cidr>, <int>, <int>)",
        "coalesce(<str>, <str>)", "dirname(<str>)", "file(<path>)", "filebase64(<path>)", "filebase64sha256(<path>)",
        "filebase64sha512(<path>)", "filemd5(<path>)", "filesha1(<path>)", "filesha256(<path>)", "filesha512(<path>)",
        "format(<layout>, <num>)", "format(<layout>, <any>)", "format(<layout>, <str>, <num>)",
        "format(<layout>, <list>...)", "formatdate(<datelayout>, <time>)", "indent(<int>, <str>)",
        "join(<str>, <strs>)", "join(<key>, <list>, <strs>)", "jsonencode(<any>)", "lower(<str>)", "md5(<str>)",
        "pathexpand(<path>)", "plantimestamp()", "regex(<pattern>, <str>)", "replace(<str>, <search>, <swap>)",
        "rsadecrypt(<base>, var.s)", "sha1(<str>)", "sha256(<str>)", "sha512(<str>)", "strrev(<str>)",
        "substr(<str>, <int>, <int>)", "templatefile(<template>, <map>)", "templatefile(<template>, { a = <any> })",
        "templatestring(<str>, <map>)", r#"templatestring(lower("$${a}!"), <map>)"#,
        "textdecodebase64(<base>, <charset>)", "textencodebase64(<str>, <charset>)", "timeadd(<time>, <span>)",
        "timestamp()", "title(<str>)", "tostring(<any>)", "trim(<str>, <str>)", "trimprefix(<str>, <str>)",
        "trimspace(<str>)", "trimsuffix(<str>, <str>)", "core::upper(<str>)", "urldecode(<str>)", "urlencode(<str>)",
        "uuid()", "uuidv5(<namespace>, <str>)", "yamlencode(<any>)",
        "yamlencode({ k = [<any>, <map>], (<key>) = <str> })", r#""${<any>}""#, r#""a${<str>}${<num>}""#,
        r#""${<any>} ""#, r#""%{ if <bool> }${<str>}%{ else }${<any>}%{ endif }""#,
        r#""%{ for k, v in <list> ~} ${k}=${v},%{ endfor }""#, "(<bool> ? <str> : <num>)", "<strs>[<int>]",
        "try((<map>).a, <str>)",
    ]),
    ("num", &[
        "abs(<num>)", "ceil(<num>)", "floor(<num>)", "index(<list>, <any>)", "index(<strs>, <key>)", "length(<any>)",
        "log(<num>, <num>)", "max(<num>, <num>)", "min(<list>...)", "parseint(<str>, <int>)", "parseint(<key>, 62)",
        "pow(<num>, <int>)", "signum(<num>)", "sum(<list>)", "sum([<num>, <num>])", "timecmp(<time>, <time>)",
        "tonumber(<any>)", "(-<num>)", "(<num> + <num>)", "(<num> - <num>)", "(<num> * <num>)", "(<num> / <num>)",
        "(<num> % <num>)", "(<bool> ? <num> : <num>)",
    ]),
    ("bool", &[
        "alltrue([<bool>, <bool>])", "alltrue(<list>)", "anytrue([<bool>, <bool>])", "can(<any>)", "can((<map>).a)",
        "cidrcontains(<cidr>, <cidr>)", "contains(<list>, <any>)", "contains(<strs>, <key>)",
        "endswith(<str>, <str>)", "fileexists(<path>)", "issensitive(<any>)", "startswith(<str>, <str>)",
        "strcontains(<str>, <str>)", "tobool(<any>)", "(!<bool>)", "(<bool> && <bool>)", "(<bool> || <bool>)",
        "(<bool> && (<map>).a)", "((<map>).b || <bool>)", "(<any> == <any>)", "(<list> == <list>)",
        "(<map> != <map>)", "(<num> == <num>)", "(<any> != null)", "(<num> < <num>)", "(<num> <= <num>)",
        "(<num> > <num>)", "(<num> >= <num>)",
    ]),
    ("strs", &[
        "cidrsubnets(<cidr>, <int>, <int>, <int>)", "compact(<strs>)", r#"fileset("files", <glob>)"#,
        "formatlist(<layout>, <list>)", r#"formatlist("%v%v", <any>, <strs>)"#, "keys(<map>)",
        "regexall(<pattern>, <str>)", "sort(<strs>)", "split(<search>, <str>)", "[<str>, <str>]",
    ]),
    ("list", &[
        "chunklist(<list>, <int>)", "coalescelist(<list>, <list>)", "concat(<list>, <list>)", "concat(<list>...)",
        "csvdecode(<csv>)", "distinct(<list>)", "flatten(<list>)", "flatten([<any>, <list>])",
        "matchkeys(<list>, <strs>, <strs>)", "range(<int>)", "range(<num>, <int>, <num>)", "reverse(<list>)",
        "setintersection(<list>, <list>)", "setproduct(<list>, <strs>)", "setsubtract(<list>, <strs>)",
        "setunion(<list>, <list>)", "slice(<list>, <int>, <int>)", "tolist(<list>)", "tolist([<any>, <any>])",
        "toset(<list>)", "toset([<map>, <map>])", "values(<map>)", "[<any>, <any>]", "[for v in <list> : v]",
        "[for k, v in <any> : [k, v] if <bool>]", "[for v in <list> : v.a if v != null]", "(<any>[*])",
        "(<list>[*].a)", "((<list>).*.a)", "(<list>[*][0])", "(<bool> ? <list> : <list>)", "(<bool> ? [<any>] : [])",
        r#"convert(<list>, list(object({ a = optional(string, "x") })))"#, "convert(<list>, set(any))",
    ]),
    ("map", &[
        "merge(<map>, <map>)", "merge(<map>, <null>, <map>)", "merge(<list>...)", "tomap(<map>)",
        "tomap({ a = <any>, b = <any> })", "transpose(<map>)", "zipmap(<strs>, <list>)",
        "{ (<key>) = <any>, b = <any> }", "{ for k, v in <map> : k => v }",
        "{ for v in <strs> : v => <any> if <bool> }", "{ for k, v in <list> : <key> => v... }",
        "(<bool> ? <map> : <map>)", "(<bool> ? { a = <any>, b = <any> } : {})",
        "convert(<map>, object({ a = any, b = optional(list(string), []) }))", "convert(<map>, map(number))",
    ]),
    ("mixed", &[
        "coalesce(<any>, <any>)", "element(<list>, <int>)", "ephemeralasnull(<any>)", "jsondecode(<json>)",
        "lookup(<map>, <key>)", "lookup(<map>, <key>, <any>)", "nonsensitive(<any>)", "one(<list>)",
        "sensitive(<any>)", "try(<any>, <any>)", "yamldecode(<yaml>)", "yamldecode(yamlencode(<any>))",
        "<list>[<int>]", "<map>[<key>]", "(<any>)[<any>]", "(<map>).a", "(<bool> ? <any> : <any>)",
        "(<bool> ? <any> : <null>)",
    ]),
];
