-- | Building the syntax that "Language.Haskell.TH.Syntax" has.
module Language.Haskell.TH.Lib (ExpQ, appE, litE, listE, tupE, stringE, charL, stringL, integerL, rationalL) where

import Language.Haskell.TH.Syntax

type ExpQ = Q Exp

appE :: Quote m => m Exp -> m Exp -> m Exp
appE function argument = AppE <$> function <*> argument

litE :: Quote m => Lit -> m Exp
litE = pure . LitE

listE, tupE :: Quote m => [m Exp] -> m Exp
listE = fmap ListE . sequence
tupE = fmap (TupE . map Just) . sequence

stringE :: Quote m => String -> m Exp
stringE = litE . StringL

charL :: Char -> Lit
charL = CharL

stringL :: String -> Lit
stringL = StringL

integerL :: Integer -> Lit
integerL = IntegerL

rationalL :: Rational -> Lit
rationalL = RationalL
