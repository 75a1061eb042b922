//! Language extensions: those that change what idler does, and those that it accepts or refuses.

use serde::{Deserialize, Serialize};

macro_rules! extensions {
    ($($name:ident)*) => {
        /// An extension that some pass asks about. Those that only lift a restriction are always on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Extension { $($name),* }

        impl Extension {
            fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Extension::$name),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self { $(Extension::$name => stringify!($name)),* }
            }
        }
    };
}

extensions! {
    AllowAmbiguousTypes ApplicativeDo BlockArguments CPP DataKinds DefaultSignatures DeriveAnyClass DerivingStrategies
    DerivingVia DuplicateRecordFields ExtendedDefaultRules FieldSelectors FunctionalDependencies GADTs
    GeneralizedNewtypeDeriving ImplicitParams ImplicitPrelude IncoherentInstances LambdaCase LexicalNegation LinearTypes
    MagicHash MonadComprehensions MonoLocalBinds MonomorphismRestriction MultiWayIf NegativeLiterals
    NondecreasingIndentation NPlusKPatterns NumDecimals OverlappingInstances OverloadedLabels OverloadedLists
    OverloadedRecordDot OverloadedStrings ParallelListComp PartialTypeSignatures PatternSynonyms QualifiedDo
    RebindableSyntax RecordWildCards RecursiveDo ScopedTypeVariables StarIsType Strict StrictData TemplateHaskellQuotes
    TypeFamilies UnboxedTuples UnicodeSyntax ViewPatterns
}

use Extension::*;

const HASKELL_2010: &[Extension] = &[FieldSelectors, ImplicitPrelude, MonomorphismRestriction, StarIsType];

const ADDED_BY_GHC_2021: &[Extension] = &[GeneralizedNewtypeDeriving, ScopedTypeVariables];

const ADDED_BY_GHC_2024: &[Extension] = &[DataKinds, DerivingStrategies, GADTs, LambdaCase, MonoLocalBinds];

/// Extensions that are always on, or that no pass acts on.
const ALWAYS_ACCEPTED: &str = "AutoDeriveTypeable BangPatterns BinaryLiterals CApiFFI ConstrainedClassMethods \
    ConstraintKinds CUSKs DatatypeContexts DeriveDataTypeable DeriveFoldable DeriveFunctor DeriveGeneric DeriveLift \
    DeriveTraversable DisambiguateRecordFields DoAndIfThenElse EmptyCase EmptyDataDecls EmptyDataDeriving \
    ExistentialQuantification ExplicitForAll ExplicitNamespaces FlexibleContexts FlexibleInstances \
    ForeignFunctionInterface GADTSyntax GHCForeignImportPrim HexFloatLiterals ImportQualifiedPost ImpredicativeTypes \
    InstanceSigs InterruptibleFFI KindSignatures LiberalTypeSynonyms MonadFailDesugaring MonoPatBinds \
    MultiParamTypeClasses NamedFieldPuns NamedWildCards NullaryTypeClasses NumericUnderscores PackageImports \
    PatternGuards PolyKinds PolymorphicComponents PostfixOperators QuantifiedConstraints Rank2Types RankNTypes \
    RecordPuns RelaxedPolyRec RoleAnnotations Safe StandaloneDeriving StandaloneKindSignatures TraditionalRecordSyntax \
    Trustworthy TupleSections TypeApplications TypeOperators TypeSynonymInstances UndecidableInstances \
    UndecidableSuperClasses UnliftedFFITypes Unsafe";

const UNSUPPORTED: &str = "AlternativeLayoutRule Arrows JavaScriptFFI OverloadedRecordUpdate QuasiQuotes \
    StaticPointers TemplateHaskell TransformListComp UnliftedDatatypes UnliftedNewtypes";

/// The extensions that are on in a module. The default is GHC2021 with `NondecreasingIndentation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Extensions {
    on: u128,
    /// Something has said whether `ScopedTypeVariables` is on.
    scoping_is_stated: bool,
}

impl Default for Extensions {
    fn default() -> Self {
        let mut extensions = Extensions { on: 0, scoping_is_stated: false };
        extensions.switch_all(HASKELL_2010, true);
        extensions.switch_all(ADDED_BY_GHC_2021, true);
        extensions.switch(NondecreasingIndentation, true);
        extensions
    }
}

impl Extensions {
    pub fn has(self, extension: Extension) -> bool {
        self.on >> extension as u32 & 1 == 1
    }

    /// The other way to read a module that names no language. Of all that GHC2021 adds, only
    /// `ScopedTypeVariables` gives a meaning to Haskell 2010 that it did not have.
    pub fn as_haskell_2010(mut self) -> Option<Self> {
        self.switch(ScopedTypeVariables, false);
        (!self.scoping_is_stated).then_some(self)
    }

    /// Applies one name of a `LANGUAGE` pragma or a `-X` option, or says why it is refused.
    pub fn apply(&mut self, name: &str) -> Result<(), String> {
        let listed = |list: &str, name: &str| list.split(' ').any(|entry| entry == name);
        let is_language = matches!(name, "Haskell98" | "Haskell2010" | "GHC2021" | "GHC2024");
        self.scoping_is_stated |= is_language || canonical(name).ends_with("ScopedTypeVariables");
        if let Some(extension) = Extension::named(canonical(name)) {
            self.switch(extension, true);
            self.switch_all(implied_by(extension), true);
            if extension == RebindableSyntax {
                self.switch(ImplicitPrelude, false);
            }
        } else if is_language {
            // The other additions of GHC2021 change the meaning of no older program.
            self.switch(ScopedTypeVariables, name.starts_with("GHC"));
            if name == "GHC2024" {
                self.switch_all(ADDED_BY_GHC_2024, true);
            }
            self.switch(NPlusKPatterns, name == "Haskell98");
        } else if listed(UNSUPPORTED, name) {
            return Err(format!("the extension {name} is not supported"));
        } else if !listed(ALWAYS_ACCEPTED, name) {
            let negated = name.strip_prefix("No").unwrap_or_default();
            match Extension::named(canonical(negated)) {
                Some(extension) => self.switch(extension, false),
                None if listed(ALWAYS_ACCEPTED, negated) || listed(UNSUPPORTED, negated) => {}
                None => return Err(format!("there is no extension named {name}")),
            }
        }
        Ok(())
    }

    pub fn switch(&mut self, extension: Extension, on: bool) {
        self.on = self.on & !(1 << extension as u32) | u128::from(on) << extension as u32;
    }

    fn switch_all(&mut self, extensions: &[Extension], on: bool) {
        extensions.iter().for_each(|&extension| self.switch(extension, on));
    }
}

fn canonical(name: &str) -> &str {
    match name {
        "DoRec" => "RecursiveDo",
        "GeneralisedNewtypeDeriving" => "GeneralizedNewtypeDeriving",
        "PatternSignatures" => "ScopedTypeVariables",
        "TypeFamilyDependencies" => "TypeFamilies",
        "TypeInType" => "DataKinds",
        "UnboxedSums" => "UnboxedTuples",
        _ => name,
    }
}

fn implied_by(extension: Extension) -> &'static [Extension] {
    match extension {
        DerivingVia => &[DerivingStrategies],
        GADTs | TypeFamilies => &[MonoLocalBinds],
        Strict => &[StrictData],
        _ => &[],
    }
}
