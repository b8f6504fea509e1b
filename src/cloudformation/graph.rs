//! Orders things by what they use, and finds the cycles that prevent it.

use super::codes;
use crate::diagnostic::{Diagnostic, Findings};
use crate::source::Span;
use crate::syntax::yaml::Pair;

/// Each chain can be as long as the template, and the first few say what there is to say.
const MAX_CYCLES: usize = 20;
const MAX_STEPS_SHOWN: usize = 12;

/// One item's need of another, by position in their section.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    pub target: usize,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    /// On the path being walked, at this depth.
    Open(usize),
    Done,
}

/// Every position, each after those that it uses, and otherwise as written. Reports cycles among the `plural`.
pub(super) fn order(items: &[&Pair], uses: &[Vec<Use>], plural: &str, findings: &mut Findings) -> Vec<usize> {
    let mut states = vec![State::Unseen; uses.len()];
    let mut is_reported = vec![false; uses.len()];
    let (mut order, mut cycles) = (Vec::with_capacity(uses.len()), 0);
    // Each item on the path, with how many of its uses have been followed.
    let mut path: Vec<(usize, usize)> = Vec::new();
    for start in 0..uses.len() {
        if states[start] == State::Unseen {
            states[start] = State::Open(0);
            path.push((start, 0));
        }
        while let Some((item, followed)) = path.last_mut() {
            let item = *item;
            let Some(next) = uses[item].get(*followed) else {
                states[item] = State::Done;
                order.push(item);
                path.pop();
                continue;
            };
            *followed += 1;
            match states[next.target] {
                State::Unseen => {
                    states[next.target] = State::Open(path.len());
                    path.push((next.target, 0));
                }
                State::Open(depth) if !is_reported[item] && cycles < MAX_CYCLES => {
                    let steps: Vec<_> =
                        path[depth..].iter().map(|&(item, count)| (item, uses[item][count - 1])).collect();
                    steps.iter().for_each(|&(item, _)| is_reported[item] = true);
                    cycles += 1;
                    findings.push(cycle(items, &steps, plural));
                }
                State::Open(_) | State::Done => {}
            }
        }
    }
    order
}

fn cycle(items: &[&Pair], steps: &[(usize, Use)], plural: &str) -> Diagnostic {
    let name = |item: usize| items[item].key.as_str();
    let label = |(item, used): &(usize, Use)| format!("{} needs {}", name(*item), name(used.target));
    let mut chain: Vec<&str> = steps.iter().take(MAX_STEPS_SHOWN).map(|(item, _)| name(*item)).collect();
    chain.extend((steps.len() > MAX_STEPS_SHOWN).then_some("..."));
    chain.push(chain[0]);
    let first = Diagnostic::error(codes::CIRCULAR_DEPENDENCY, format!("{plural} form a cycle: {}", chain.join(" -> ")))
        .at(steps[0].1.span)
        .with_label(label(&steps[0]))
        .with_help("remove one of these references");
    steps.iter().take(MAX_STEPS_SHOWN).skip(1).fold(first, |found, step| found.with_related(step.1.span, label(step)))
}
