-- | What a package needs to declare instances for 'Q'. There are no splices.
module Language.Haskell.TH (Q, Quote, Code, Exp (..), Lit (..), runIO, module Language.Haskell.TH.Lib) where

import Language.Haskell.TH.Lib
import Language.Haskell.TH.Syntax
