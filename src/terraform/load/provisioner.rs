//! `provisioner` and `connection` blocks.

use super::arguments::keyword;
use super::layout::{Take, with_blocks};
use super::resource::unwrap_block;
use crate::diagnostic::Findings;
use crate::syntax::hcl::{Block, Body};
use crate::terraform::module::Provisioner;

/// The connection that a resource's provisioners share, and the provisioners.
pub(super) fn take_all(resource: &mut Body, findings: &mut Findings) -> (Option<Block>, Vec<Provisioner>) {
    let connection = resource.take_single_block("connection", findings);
    (connection, resource.take_blocks("provisioner").into_iter().map(|block| provisioner(block, findings)).collect())
}

fn provisioner(block: Block, findings: &mut Findings) -> Provisioner {
    let mut body = with_blocks(block.body, &[("_", 0), ("connection", 0)], findings);
    let when = body.take("when").and_then(|expr| keyword("when", &expr, &["create", "destroy"], findings));
    if let Some(expr) = body.take("on_failure") {
        keyword("on_failure", &expr, &["continue", "fail"], findings);
    }
    let connection = body.take_single_block("connection", findings);
    unwrap_block(&mut body, "_", findings);
    let runs_at_destroy = when == Some("destroy");
    Provisioner { name: block.labels[0].clone(), header: block.header, body, connection, runs_at_destroy }
}
