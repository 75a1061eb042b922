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
    AllowAmbiguousTypes BangPatterns BinaryLiterals BlockArguments CPP DataKinds DefaultSignatures DeriveAnyClass
    DerivingStrategies DerivingVia DisambiguateRecordFields DuplicateRecordFields ExtendedDefaultRules
    FunctionalDependencies GADTs GADTSyntax GeneralizedNewtypeDeriving HexFloatLiterals ImplicitPrelude LambdaCase
    MagicHash MonoLocalBinds MonomorphismRestriction MultiWayIf NamedFieldPuns NegativeLiterals
    NondecreasingIndentation NPlusKPatterns NumDecimals NumericUnderscores OverlappingInstances IncoherentInstances
    OverloadedLists OverloadedStrings ParallelListComp PartialTypeSignatures PatternSynonyms PolyKinds
    RecordWildCards RecursiveDo ScopedTypeVariables StarIsType Strict StrictData TypeApplications TypeFamilies
    UnboxedTuples UndecidableInstances UnicodeSyntax ViewPatterns
}

use Extension::*;

const HASKELL_2010: &[Extension] = &[ImplicitPrelude, MonomorphismRestriction, StarIsType];

const ADDED_BY_GHC_2021: &[Extension] = &[
    BangPatterns,
    BinaryLiterals,
    GADTSyntax,
    GeneralizedNewtypeDeriving,
    HexFloatLiterals,
    NamedFieldPuns,
    NumericUnderscores,
    PolyKinds,
    ScopedTypeVariables,
    TypeApplications,
];

/// Extensions that are always on, or that change nothing for a program that GHC accepts.
const ALWAYS_ACCEPTED: &str = "AutoDeriveTypeable CApiFFI ConstrainedClassMethods ConstraintKinds CUSKs \
    DatatypeContexts DeriveDataTypeable DeriveFoldable DeriveFunctor DeriveGeneric DeriveLift DeriveTraversable \
    DoAndIfThenElse EmptyCase EmptyDataDecls EmptyDataDeriving ExistentialQuantification ExplicitForAll \
    ExplicitNamespaces FlexibleContexts FlexibleInstances ForeignFunctionInterface GHCForeignImportPrim \
    ImportQualifiedPost InstanceSigs InterruptibleFFI KindSignatures LiberalTypeSynonyms MonadFailDesugaring \
    MonoPatBinds MultiParamTypeClasses NamedWildCards NullaryTypeClasses PackageImports PatternGuards \
    PolymorphicComponents PostfixOperators QuantifiedConstraints Rank2Types RankNTypes RelaxedPolyRec RoleAnnotations \
    Safe StandaloneDeriving StandaloneKindSignatures TraditionalRecordSyntax Trustworthy TupleSections TypeOperators \
    TypeSynonymInstances UndecidableSuperClasses UnliftedFFITypes Unsafe";

const UNSUPPORTED: &str = "AlternativeLayoutRule ApplicativeDo Arrows ImplicitParams ImpredicativeTypes JavaScriptFFI \
    LexicalNegation LinearTypes MonadComprehensions OverloadedLabels OverloadedRecordDot OverloadedRecordUpdate \
    QualifiedDo QuasiQuotes RebindableSyntax StaticPointers TemplateHaskell \
    TemplateHaskellQuotes TransformListComp UnboxedSums UnliftedDatatypes UnliftedNewtypes";

/// The extensions that are on in a module. The default is GHC2021 with `NondecreasingIndentation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Extensions(u64);

impl Default for Extensions {
    fn default() -> Self {
        let mut extensions = Extensions(0);
        extensions.switch_all(HASKELL_2010, true);
        extensions.switch_all(ADDED_BY_GHC_2021, true);
        extensions.switch(NondecreasingIndentation, true);
        extensions
    }
}

impl Extensions {
    pub fn has(self, extension: Extension) -> bool {
        self.0 >> extension as u32 & 1 == 1
    }

    /// Applies one name of a `LANGUAGE` pragma or a `-X` option, or says why it is refused.
    pub fn apply(&mut self, name: &str) -> Result<(), String> {
        let listed = |list: &str, name: &str| list.split(' ').any(|entry| entry == name);
        if let Some(extension) = Extension::named(canonical(name)) {
            self.switch(extension, true);
            self.switch_all(implied_by(extension), true);
        } else if matches!(name, "Haskell98" | "Haskell2010" | "GHC2021") {
            // The other additions of GHC2021 change the meaning of no older program.
            self.switch_all(&[PolyKinds, ScopedTypeVariables], name == "GHC2021");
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

    fn switch(&mut self, extension: Extension, on: bool) {
        self.0 = self.0 & !(1 << extension as u32) | u64::from(on) << extension as u32;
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
        "RecordPuns" => "NamedFieldPuns",
        "TypeFamilyDependencies" => "TypeFamilies",
        "TypeInType" => "DataKinds",
        _ => name,
    }
}

fn implied_by(extension: Extension) -> &'static [Extension] {
    match extension {
        DerivingVia => &[DerivingStrategies],
        DuplicateRecordFields | RecordWildCards => &[DisambiguateRecordFields],
        GADTs => &[GADTSyntax, MonoLocalBinds],
        Strict => &[StrictData],
        TypeFamilies => &[MonoLocalBinds],
        _ => &[],
    }
}
