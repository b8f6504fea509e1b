//! What must hold for any module, tried on seeded ones.

#[path = "../../tools/plan-differential/expression.rs"]
mod expression;
#[path = "../../tools/plan-differential/generate.rs"]
mod generate;
#[path = "../../tools/plan-differential/model.rs"]
mod model;

use fastrand::Rng;
use model::{Block, Tree};
use rstest::rstest;

use crate::check;

const SEEDS: u64 = 150;

/// The codes of the errors. Places and wording may differ between two forms of a module.
fn verdict(files: &[(String, String)], is_deep: bool) -> Vec<&'static str> {
    let (_, findings) = check(files.iter().map(|(name, text)| (name.as_str(), text.as_str())), is_deep);
    let mut codes: Vec<_> =
        findings.diagnostics().iter().filter(|found| found.is_error()).map(|error| error.code.as_str()).collect();
    codes.sort_unstable();
    codes.dedup();
    codes
}

fn rewritten(tree: &Tree, mut write: impl FnMut(&[Block]) -> Vec<(String, String)>) -> Vec<(String, String)> {
    let module = |(index, blocks): (usize, &Vec<Block>)| {
        write(blocks).into_iter().map(move |(name, text)| (format!("{}/{name}", Tree::folder(index)), text))
    };
    tree.modules.iter().enumerate().flat_map(module).chain([tree.inputs_file()]).collect()
}

#[test]
fn the_seeds_give_both_verdicts() {
    let refused = (0..SEEDS).filter(|seed| !verdict(&generate::tree(*seed).files(), true).is_empty()).count() as u64;
    assert!((SEEDS / 5..SEEDS * 4 / 5).contains(&refused), "{refused}");
}

#[rstest]
fn a_module_and_its_json_form_agree(#[values(false, true)] is_deep: bool) {
    for seed in 0..SEEDS {
        let tree = generate::tree(seed);
        let json = rewritten(&tree, |blocks| {
            blocks
                .iter()
                .enumerate()
                .map(|(index, block)| (format!("{index}.tf.json"), block.to_json().to_string()))
                .collect()
        });
        assert_eq!(verdict(&json, is_deep), verdict(&tree.files(), is_deep), "seed {seed}");
    }
}

#[rstest]
fn the_order_of_blocks_and_files_does_not_matter(#[values(false, true)] is_deep: bool) {
    for seed in 0..SEEDS {
        let (tree, mut rng) = (generate::tree(seed), Rng::with_seed(seed));
        let shuffled = rewritten(&tree, |blocks| {
            let mut texts: Vec<_> = blocks.iter().map(Block::to_native).collect();
            rng.shuffle(&mut texts);
            texts.chunks(rng.usize(1..4)).map(|chunk| (format!("{}.tf", rng.u64(..)), chunk.concat())).collect()
        });
        assert_eq!(verdict(&shuffled, is_deep), verdict(&tree.files(), is_deep), "seed {seed}");
    }
}

#[test]
fn damaged_modules_give_spans_inside_their_files() {
    const SCRAPS: &[&str] =
        &["", "\"", "{", "}", "[", ")", "\n", "${", "é", "var.", ".ü", "module.n0.", "[*]", " = ", "dynamic "];
    for seed in 0..SEEDS * 4 {
        let (mut files, mut rng) = (generate::tree(seed).files(), Rng::with_seed(seed));
        for _ in 0..rng.usize(1..4) {
            let index = rng.usize(..files.len());
            let text = &mut files[index].1;
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            text.replace_range(
                start..text.floor_char_boundary(start + rng.usize(..6)),
                SCRAPS[rng.usize(..SCRAPS.len())],
            );
        }
        let (sources, findings) = check(files.iter().map(|(name, text)| (name.as_str(), text.as_str())), true);
        let spans = findings.diagnostics().iter().flat_map(|found| {
            let others = found.related.iter().map(|related| related.span).chain(found.fix.iter().map(|edit| edit.span));
            found.span.into_iter().chain(others)
        });
        for span in spans.chain(findings.secrets().iter().copied()) {
            assert!(sources.file(span.file()).unwrap().text().get(span.range()).is_some(), "seed {seed}: {span:?}");
        }
    }
}
