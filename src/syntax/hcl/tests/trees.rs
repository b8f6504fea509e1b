use rstest::rstest;

use super::*;

fn value_of(source: &str) -> String {
    let (body, errors) = read(parse, &format!("a = {source}\n"));
    assert_eq!(errors, [""; 0]);
    show(&body.attributes[0].value)
}

#[rstest]
#[case("1 + 2 * 3 - 8 / 4 % 3", "(Subtract (Add 1 (Multiply 2 3)) (Modulo (Divide 8 4) 3))")]
#[case("a || b && c == d < e", "(Or a (And b (Equal c (Less d e))))")]
#[case("a ? b ? 1 : 2 : c || d ? 3 : 4", "(? a (? b 1 2) (? (Or c d) 3 4))")]
#[case("-a.b[0] - -1", "(Subtract (Negate a.b[0]) (Negate 1))")]
#[case("(!\ntrue)", "((Not true))")]
#[case("a-1", "a-1")]
#[case("[010, 1e3, 1.e3, 25e-1, 18446744073709551617]", "[10 1000 1000 2.5 18446744073709551617]")]
#[case("a.0.b.00", "a[0].b[0]")]
#[case("a[*].b[0][*].c", "a*(.b[0]*(.c))")]
#[case("a.*.b.0[1].c", "a*(.b[0])[1].c")]
#[case("(a[\n*\n])", "(a*())")]
#[case("a[\n0\n]", "a[0]")]
#[case("f(1)[0].b", "f(1)[0].b")]
#[case("max(1, [2]...)", "max(1 [2]...)")]
#[case("f(\n1, # c\n)", "f(1)")]
#[case("provider :: a::b()", "provider::a::b()")]
#[case("{ a = 1, \"b\" : 2, (c) = 3, null = 4, d.e = 5, for = 6, }", "{'a'=1 'b'=2 (c)=3 'null'=4 d.e=5 'for'=6}")]
#[case("{\n\n a = [1]\n -1 = f(x)\n (b) = 2,\n\n}", "{'a'=[1] (Negate 1)=f(x) (b)=2}")]
#[case("[for\r\nk, v in c\n? a\n: b : v if v]", "(for k v in (? c a b): v if v)")]
#[case("{\nfor v in c : v\n+ 1 => v...\n}", "(for v in c: (Add v 1) v...)")]
#[case("[größe, \u{37a}, 名前]", "[größe \u{37a} 名前]")]
fn expressions(#[case] source: &str, #[case] tree: &str) {
    assert_eq!(value_of(source), tree);
}

#[rstest]
#[case(r#""""#, "''")]
#[case(r#""\n\r\t\"\\\u00e9\U0001F600""#, "'\n\r\t\"\\é😀'")]
#[case("\"e\u{301} e\\u0301\"", "'é é'")]
#[case(r#""$${a} %%{b} $$${c} $$ 5% $""#, "'${a} %{b} $${c} $$ 5% $'")]
#[case(r#""${a}""#, "<a>")]
#[case(r#""${a ~} ""#, "<a ''>")]
#[case(r#""a ${~ "}" ~} b${{ k = 1 }.k}""#, "<'a' '}' 'b' {'k'=1}.k>")]
#[case("\"${1\n+ 2 # c\n}\"", "<(Add 1 2)>")]
#[case(r#""%{if a}\n%{else}%{for k, v in c}${v}%{endfor}%{endif}""#, "<if a <'\n'> <for k v in c: <v>>>")]
#[case("<<E\nE", "''")]
#[case("<<E\n\\d \"\nE is text\n \tE ", "'\\d \"\nE is text\n'")]
#[case("<<E\r\na\r\nE\r", "'a\r\n'")]
#[case("<<E\n${1}E\nE", "<1 'E\n'>")]
#[case("<<A\n${<<B\nx\nB\n}\nA", "<'x\n' '\n'>")]
#[case("<<-E\n    a\n\n \n      b\n  E", "'a\n\n \n  b\n'")]
#[case("<<-E\n    a\n${b}\n  E", "<'    a\n' b '\n'>")]
#[case("<<-E\n  %{ if a }\n    b\n  %{ endif }\n  E", "<'' if a <'\n  b\n'> <> '\n'>")]
#[case("<<-E\n  %{ if a ~}\n  b\n  %{ endif ~}\n  c\n  E", "<'' if a <'  b\n'> <> '  c\n'>")]
#[case("<<E\n a \n\n  ${~ 2 ~}  \n\n b\nE", "<' a \n\n' 2 '\n b\n'>")]
fn templates(#[case] source: &str, #[case] tree: &str) {
    assert_eq!(value_of(source), tree);
}

#[rstest]
#[case("", "")]
#[case("\u{feff}a = 1", "a=1")]
#[case("# c\r\na b \"c\\n$${d}\" { // e\r\n  f = 1 /* g\n */\r\n}\r\n# h", "a:b:c\n${d}{f=1}")]
#[case("a {}\nb { c = {\n d = 1\n} }", "a{} b{c={'d'=1}}")]
#[case("for = 1\nnull {\n}", "for=1 null{}")]
fn bodies(#[case] source: &str, #[case] tree: &str) {
    let (body, errors) = read(parse, source);
    assert_eq!((show_body(&body).as_str(), errors, body.is_damaged), (tree, vec![], false));
}

#[rstest]
#[case("-f(1).a[*].b")]
#[case("a.*")]
#[case("(a) ? [1] : { b = 2 }")]
#[case("\"é${a}\"")]
#[case("<<E\nx\nE")]
#[case("[for v in c : v]")]
fn a_span_covers_exactly_the_expression(#[case] source: &str) {
    let text = format!("\u{feff}b \"l\" {{\r\n  a =  {source}\r\n}}").replace("E\nx\n", "E\r\nx\r\n");
    let block = &read(parse, &text).0.blocks[0];
    assert_eq!(text[block.body.attributes[0].value.span.range()].replace('\r', ""), source);
    assert_eq!(&text[block.header.range()], "b \"l\"");
    assert_eq!(block.body.span.range(), text.find('{').unwrap()..text.len());
}

#[test]
fn a_template_file_has_no_escapes_and_an_expression_file_ignores_line_breaks() {
    assert_eq!(show(&read(parse_template, "\"\\n\n${a}").0), "<'\"\\n\n' a>");
    assert_eq!(show(&read(parse_expression, "\n1 +\n2\n").0), "(Add 1 2)");
    assert_eq!(read(parse_expression, "1 2").1, ["1:syntax"]);
}

#[test]
fn comments_are_found_outside_text_only() {
    let text = "# a\r\nb = \"# no ${1 /* c */}\" // d\ne = <<E\n# no\nE\nf = [1 2 # g\n]\nh = { i /* j */ .k = 1 }";
    let file = Sources::new().add("input", text);
    let found: Vec<_> = comments(&file).into_iter().map(|span| &text[span.range()]).collect();
    assert_eq!(found, ["# a", "/* c */", "// d", "# g", "/* j */"]);
}
