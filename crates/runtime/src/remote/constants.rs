//! The CAFs that hold state, and so must not be collected and evaluated again.
//!
//! Those with effects belong to node 0, and are proxies elsewhere. Node 0 keeps one from when it sends code
//! that mentions it. Keeping them all would keep every stream that `main` mentions too.

use super::Name;
use super::table::{Role, Table};
use crate::loader::Program;
use crate::object::{Address, Pointer, layout_index};
use crate::thunk::Progress;
use idler_abi::Image;
use rustc_hash::FxHashSet;

/// Empty on every node but the first.
#[derive(Default)]
pub struct Constants {
    /// The CAFs with effects that no other node can need yet.
    unshared: FxHashSet<u32>,
    /// The nodes of the image's mentions that other nodes can come to.
    sent: FxHashSet<u32>,
}

fn keep(program: &Program, table: &mut Table, owner: super::Node, index: u32) -> (Name, Address) {
    let (name, caf) = (Name::new(owner, 1 + u64::from(index)), program.caf(index as usize));
    table.insert(name, caf.tagged(0), Role::Constant);
    (name, caf)
}

impl Constants {
    pub fn new(image: &Image, program: &Program, table: &mut Table) -> Self {
        image.cafs_of_each_node.iter().for_each(|&index| _ = keep(program, table, table.node, index));
        let mut constants = Constants::default();
        if table.node == 0 {
            constants.unshared.extend(&image.cafs_with_effects);
            program
                .builtins
                .roots()
                .into_iter()
                .for_each(|root| constants.send_static(program, table, program.value_at(root)));
        } else {
            for &index in &image.cafs_with_effects {
                let (name, caf) = keep(program, table, 0, index);
                caf.copy_from_slice(&[program.builtins.blackhole, Progress::Remote(name).encode()]);
            }
        }
        constants
    }

    pub fn send_static(&mut self, program: &Program, table: &mut Table, object: Pointer) {
        let mention = match program.cafs.contains(object.0) {
            true => program.caf_node(object.address()),
            false => object.address().minus(1).read(0) as usize,
        };
        self.send_mention(program, table, mention as u32);
    }

    #[inline]
    pub fn send_mention(&mut self, program: &Program, table: &mut Table, mention: u32) {
        if mention == 0 || self.unshared.is_empty() || self.sent.contains(&mention) {
            return;
        }
        let mut pending = vec![mention];
        while let Some(mention) = pending.pop() {
            if mention == 0 || !self.sent.insert(mention) {
                continue;
            }
            pending.extend(&program.mentions[mention as usize]);
            if self.unshared.remove(&(mention - 1)) {
                keep(program, table, 0, mention - 1);
            } else if let Some(&header) = program.caf_headers.get(mention as usize - 1) {
                pending.push(program.layouts[layout_index(header)].mentions);
            }
        }
    }
}
