//! Foreign imports: C functions and, in the library, values of modules that are not imported.

use super::NEWTYPE_DEPTH;
use crate::check::Checker;
use crate::check::build::library;
use crate::check::known::{ARROW, IO};
use crate::elaborated::{Expr, Foreign, Marshal};
use crate::interface::{ConstructorForm, Value, ValueForm};
use crate::resolved::{ForeignImport, Global};
use crate::types::Type;
use idler_core::{CType, ForeignCall, Inline};
use std::sync::Arc;

impl Checker<'_> {
    pub(in crate::check) fn declare_foreign(&mut self, import: &ForeignImport) {
        let ty = self.signature_type(&import.ty);
        let ty = self.exportable(&ty);
        let entity = import.entity.as_deref().unwrap_or_default();
        let body = match &*import.convention {
            "prim" if self.library => library_value(entity),
            "ccall" | "capi" | "stdcall" => self.c_function(import, entity, &ty),
            other => Err(format!("the calling convention `{other}` is not supported")),
        };
        match body {
            Ok(body) => self.define(&import.name, Inline::Default, body),
            Err(message) => self.error(import.span, message),
        }
        self.environment.values.declare(&import.name, Value { ty, form: ValueForm::Defined });
    }

    fn c_function(&mut self, import: &ForeignImport, entity: &str, ty: &Type) -> Result<Expr, String> {
        let words: Vec<&str> = entity.split_whitespace().filter(|it| *it != "static" && !it.ends_with(".h")).collect();
        let symbol = match words[..] {
            [] => &import.name.text,
            [symbol] if !matches!(symbol, "dynamic" | "wrapper") && !symbol.starts_with('&') => symbol,
            _ => return Err(format!("only calls of named C functions can be imported, not \"{entity}\"")),
        };
        let (mut params, mut marshals, mut rest) = (Vec::new(), Vec::new(), self.head_within_newtypes(ty));
        while let Some([parameter, result]) = rest.arguments_of(ARROW) {
            let (c_type, marshal) = self.marshal(parameter)?;
            params.push(c_type.ok_or("`()` cannot be passed to a C function")?);
            marshals.push(marshal);
            rest = self.head_within_newtypes(result);
        }
        let action = rest.arguments_of(IO).and_then(<[Type]>::first);
        let (result, result_marshal) = self.marshal(action.unwrap_or(&rest))?;
        if result == Some(CType::Bytes) {
            return Err("a C function cannot give a byte array".to_owned());
        }
        let call =
            ForeignCall { symbol: symbol.into(), params, result, effectful: action.is_some(), may_block: import.safe };
        Ok(Expr::Foreign(Arc::new(Foreign { call: Arc::new(call), params: marshals, result: result_marshal })))
    }

    /// The head of a type, looking through quantifiers and every newtype but `IO`.
    pub(in crate::check) fn head_within_newtypes(&mut self, ty: &Type) -> Type {
        let mut head = self.head(ty);
        for _ in 0..NEWTYPE_DEPTH {
            let inner = match &head {
                Type::Forall(scheme) if scheme.context.is_empty() => {
                    Some(scheme.body.substitute(&self.skolems_for(&scheme.variables)))
                }
                _ if head.arguments_of(IO).is_some() => None,
                _ => self.unwrap_newtype(&head),
            };
            let Some(inner) = inner else { break };
            head = self.head(&inner);
        }
        head
    }

    fn marshal(&mut self, ty: &Type) -> Result<(Option<CType>, Marshal), String> {
        let head = self.head_within_newtypes(ty);
        if let Type::Constructor(name, _) = &head {
            match (c_type(name), self.constructors_of(&head).as_deref()) {
                (None, _) if name.is("GHC.Types", "()") => return Ok((None, Marshal::Unit)),
                (Some(c_type), Some([])) => return Ok((Some(c_type), Marshal::Unlifted)),
                (Some(c_type), Some([only])) if let ConstructorForm::Data(layout) = &only.form => {
                    return Ok((Some(c_type), Marshal::Boxed(layout.id)));
                }
                (Some(c_type), _) => return Ok((Some(c_type), Marshal::Bool)),
                (None, _) => {}
            }
        }
        Err(format!("the type `{}` cannot be passed to or from a C function", self.show(ty)))
    }
}

fn c_type(name: &Global) -> Option<CType> {
    Some(match (&*name.module, &*name.text) {
        ("GHC.Types", "Int") | ("GHC.Prim", "Int#") => CType::Signed { bits: 64 },
        ("GHC.Types", "Word") | ("GHC.Prim", "Word#") => CType::Unsigned { bits: 64 },
        ("GHC.Types", "Char") | ("GHC.Prim", "Char#") => CType::Unsigned { bits: 32 },
        ("GHC.Types", "Bool") => CType::Unsigned { bits: 8 },
        ("GHC.Types", "Float") | ("GHC.Prim", "Float#") => CType::Float,
        ("GHC.Types", "Double") | ("GHC.Prim", "Double#") => CType::Double,
        ("GHC.Ptr", "Ptr" | "FunPtr") | ("GHC.Prim", "Addr#") => CType::Address,
        ("GHC.Prim", "ByteArray#" | "MutableByteArray#") => CType::Bytes,
        ("GHC.Sized", text) if let Some(bits) = text.strip_prefix("Int") => CType::Signed { bits: bits.parse().ok()? },
        ("GHC.Sized", text) => CType::Unsigned { bits: text.strip_prefix("Word")?.parse().ok()? },
        _ => return None,
    })
}

/// `entity` is a qualified name. An operator may hold dots of its own.
fn library_value(entity: &str) -> Result<Expr, String> {
    let is_module = |segment: &&str| segment.starts_with(char::is_uppercase) && segment.ends_with('.');
    let length: usize = entity.split_inclusive('.').take_while(is_module).map(str::len).sum();
    let (module, name) = entity.split_at(length);
    let module = module.strip_suffix('.').ok_or_else(|| format!("\"{entity}\" is not a qualified name"))?;
    Ok(library(module, name))
}
