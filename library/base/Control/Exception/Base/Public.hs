{-# LANGUAGE MagicHash #-}

-- | What a program gets when it imports "Control.Exception.Base": also the failures that GHC's generated code calls.
module Control.Exception.Base.Public
  ( module Control.Exception.Base, nonTermination, nestedAtomically, patError, nonExhaustiveGuardsError
  , noMethodBindingError, recConError, recSelError, runtimeError, absentError, typeError
  ) where

import Control.Exception.Base
import GHC.Exts (Addr#, unpackCString#)

nonTermination, nestedAtomically :: SomeException
nonTermination = toException NonTermination
nestedAtomically = toException NestedAtomically

-- | Each takes @place|details@.
patError, nonExhaustiveGuardsError, noMethodBindingError, recConError :: Addr# -> a
patError text = throw (PatternMatchFail (placed "Non-exhaustive patterns in" text))
nonExhaustiveGuardsError text = throw (PatternMatchFail (placed "Non-exhaustive guards in" text))
noMethodBindingError text = throw (NoMethodError (placed "No instance nor default method for class operation" text))
recConError text = throw (RecConError (placed "Missing field in record construction" text))

placed :: String -> Addr# -> String
placed problem text = case break (== '|') (unpackCString# text) of
  (place, details) -> place ++ ": " ++ unwords (problem : [drop 1 details | not (null details)]) ++ "\n"

recSelError, runtimeError, absentError, typeError :: Addr# -> a
recSelError field = throw (RecSelError ("No match in record selector " ++ unpackCString# field))
runtimeError text = errorWithoutStackTrace (unpackCString# text)
absentError name = errorWithoutStackTrace ("Oops!  Entered absent arg " ++ unpackCString# name)
typeError text = throw (TypeError (unpackCString# text))
