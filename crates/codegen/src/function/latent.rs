//! Sparks that a frame describes. See Note [Latent sparks].

use super::*;
use crate::shapes;

/// A latent spark as it stands in the frame during one call.
pub(super) struct Descriptor {
    word: u32,
    header: u64,
    fields: Vec<u32>,
}

impl Descriptor {
    /// As `Site::latent_count` describes, for slots that start at this word of the frame.
    pub fn numbers(&self, first_slot: u32) -> impl Iterator<Item = u32> {
        [first_slot + self.word, self.header as u32]
            .into_iter()
            .chain(self.fields.iter().map(move |slot| first_slot + slot))
    }
}

/// The variables that the thunks of a code's latent sparks would hold.
pub(super) fn fields(code: &stg::Code) -> Vec<Var> {
    let mut fields = Vec::new();
    code.body.for_each_block(&mut |block| {
        for statement in &block.statements {
            if let stg::Action::Latent(thunk) = &statement.action {
                fields.extend(variables(thunk));
            }
        }
    });
    fields
}

fn variables(thunk: &stg::Object) -> impl Iterator<Item = Var> {
    thunk.fields.iter().filter_map(|field| if let Atom::Var(var) = field { Some(*var) } else { None })
}

impl<'a> Builder<'a> {
    /// Gives the spark's word, which calls put in the frame as they do any root.
    pub(super) fn latent_spark(&mut self, spark: Var, thunk: &'a stg::Object) -> Value {
        self.latent.push((spark, thunk));
        self.word(idler_abi::NOT_TAKEN)
    }

    /// Puts the fields of the sparks that are still to be tested in the frame, and says where. The newest go first.
    pub(super) fn describe_latent(&mut self, live: &[Var]) -> Vec<Descriptor> {
        let is_live = |var: Var| live.binary_search(&var).is_ok();
        let mut descriptors = Vec::new();
        for (spark, thunk) in self.latent.clone().into_iter().rev() {
            let fields: Vec<Var> = variables(thunk).collect();
            if is_live(spark) && fields.iter().copied().all(is_live) {
                self.save(&fields);
                let slot = |var| self.path.slot(var).expect("it has just been saved");
                let header = shapes::header(self.unit.program, thunk.shape);
                descriptors.push(Descriptor {
                    word: slot(spark),
                    header,
                    fields: fields.into_iter().map(slot).collect(),
                });
            }
        }
        descriptors
    }
}
