//! JUnit XML: a suite for each file, and a case for each finding.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Report, describe_unchecked, printable};
use crate::source::Span;

/// The suite of what lies in no file.
const GENERAL: &str = "terravet";

pub(crate) struct Case<'a> {
    pub suite: &'a str,
    pub name: String,
    pub outcome: Outcome,
    pub message: String,
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Passed,
    Failed(&'static str),
    Skipped,
}

pub(super) fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_cases(&cases(report), out)
}

pub(crate) fn write_cases(cases: &[Case<'_>], out: &mut dyn Write) -> io::Result<()> {
    let mut suites: BTreeMap<&str, Vec<&Case<'_>>> = BTreeMap::new();
    for case in cases {
        suites.entry(case.suite).or_default().push(case);
    }
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    write_group(&mut xml, "testsuites", GENERAL, &cases.iter().collect::<Vec<_>>(), |xml| {
        suites.iter().try_for_each(|(name, cases)| {
            write_group(xml, "testsuite", name, cases, |xml| cases.iter().try_for_each(|case| write_case(xml, case)))
        })
    })?;
    writeln!(xml.into_inner())
}

fn cases<'a>(report: &'a Report<'_>) -> Vec<Case<'a>> {
    let case = |span: Option<Span>, title: &str, outcome, message, detail| {
        let (suite, name) = match report.files.place(span) {
            Some(place) => (&*place.file.name, format!("{title} at {}:{}", place.start.line, place.start.column)),
            None => (GENERAL, title.to_owned()),
        };
        Case { suite, name, outcome, message, detail }
    };
    let mut cases = report.map(&report.findings.diagnostics, |found| {
        let outcome = if found.is_error() { Outcome::Failed(found.code.as_str()) } else { Outcome::Passed };
        let title = format!("{} {}", found.code, found.path);
        case(found.span, title.trim_end(), outcome, found.message.clone(), report.full_message(found))
    });
    for item in &report.findings.unchecked {
        cases.push(case(item.span, &item.subject, Outcome::Skipped, describe_unchecked(item), String::new()));
    }
    // Some readers take a report without a single case for a broken run.
    if !report.findings.has_errors() {
        cases.push(case(None, "no errors", Outcome::Passed, String::new(), report.summary()));
    }
    cases
}

fn write_group<W: Write>(
    xml: &mut Writer<W>,
    element: &str,
    name: &str,
    cases: &[&Case<'_>],
    content: impl FnOnce(&mut Writer<W>) -> io::Result<()>,
) -> io::Result<()> {
    let failures = cases.iter().filter(|case| matches!(case.outcome, Outcome::Failed(_))).count();
    let skipped = cases.iter().filter(|case| case.outcome == Outcome::Skipped).count();
    let counts = [("tests", cases.len()), ("failures", failures), ("errors", 0), ("skipped", skipped)]
        .map(|(name, count)| (name, count.to_string()));
    xml.create_element(element)
        .with_attribute(("name", &*printable(name)))
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(content)?;
    Ok(())
}

fn write_case<W: Write>(xml: &mut Writer<W>, case: &Case<'_>) -> io::Result<()> {
    // XML has no way at all to hold most control characters.
    let (suite, name, message) = (printable(case.suite), printable(&case.name), printable(&case.message));
    let detail = case.detail.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    let element = xml.create_element("testcase").with_attributes([("classname", &*suite), ("name", &*name)]);
    element.write_inner_content(|xml| {
        match case.outcome {
            Outcome::Passed => xml.create_element("system-out").write_text_content(BytesText::new(&detail)),
            Outcome::Skipped => xml.create_element("skipped").with_attribute(("message", &*message)).write_empty(),
            Outcome::Failed(code) => xml
                .create_element("failure")
                .with_attributes([("type", code), ("message", &*message)])
                .write_text_content(BytesText::new(&detail)),
        }
        .map(drop)
    })?;
    Ok(())
}
