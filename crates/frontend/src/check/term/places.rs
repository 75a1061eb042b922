//! The source lines that reports of deadlocks and schedules name.

use crate::check::Checker;
use crate::check::build::{apply, call, library};
use crate::check::known::ARROW;
use crate::elaborated::{Expr, HoleId, Literal};
use crate::resolved::{self, ExprKind};
use crate::types::Type;

/// The library modules whose actions can block or make something to wait for, by how their names start.
const BLOCKING: [&str; 4] = ["Control.Concurrent", "GHC.Conc", "GHC.MVar", "System.Timeout"];

/// Those whose actions use what threads can share.
const SHARING: [&str; 13] = [
    "Data.Array",
    "Data.ByteString",
    "Data.Primitive",
    "Data.Text",
    "Data.Unique",
    "Data.Vector",
    "Foreign.Storable",
    "GHC.IO.Handle",
    "GHC.IORef",
    "System.Directory",
    "System.IO",
    "System.Process",
    "Text.Printf",
];

/// A call of the library, which may turn out to be an action.
pub struct PlacedCall {
    hole: HoleId,
    place: String,
    ty: Type,
}

impl Checker<'_> {
    /// `ty` is the type of the call, which may lack some of the function's arguments.
    pub(super) fn with_place(&mut self, function: &resolved::Expr, call: Expr, ty: &Type) -> Expr {
        let ExprKind::Variable(resolved::Variable::Global(name)) = &function.kind else { return call };
        let is_among = |modules: &[&str]| modules.iter().any(|start| name.module.starts_with(start));
        let wanted = is_among(&BLOCKING) || self.traced && is_among(&SHARING);
        let is_spark = matches!(&*name.text, "par" | "pseq");
        if self.library || !wanted || is_spark || !self.rep_so_far(ty).is_pointer() {
            return call;
        }
        let (hole, start) = (self.hole(), self.file.start(function.span));
        let place = format!("{} at {}:{}", name.text, start.path, start.line);
        self.placed_calls.push(PlacedCall { hole, place, ty: ty.clone() });
        apply(Expr::Hole(hole), [call])
    }

    pub(in crate::check) fn settle_places(&mut self) {
        for PlacedCall { hole, place, mut ty } in std::mem::take(&mut self.placed_calls) {
            let text = Expr::Literal(Literal::Unboxed(idler_core::Literal::Bytes(place.into_bytes().into())));
            let address = self.operand(text, &Type::named("GHC.Prim", "Addr#", []));
            let mut wrapper = call(library("GHC.Conc.Steps", "placed"), vec![address]);
            while let Some([parameter, result]) = self.head(&ty).arguments_of(ARROW)
                && self.rep_so_far(parameter).is_pointer()
            {
                (wrapper, ty) = (apply(library("GHC.Base", "."), [wrapper]), result.clone());
            }
            if matches!(self.head(&ty), Type::Constructor(name, _) if name.is("GHC.Types", "IO")) {
                self.fill(hole, wrapper);
            }
        }
    }
}
