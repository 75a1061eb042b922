{-# LANGUAGE GADTs #-}

-- | Values that carry their types.
module Data.Dynamic (Dynamic (..), toDyn, fromDyn, fromDynamic, dynApply, dynApp, dynTypeRep, Typeable) where

import Control.Exception (Exception)
import Data.Maybe
import Type.Reflection

-- | A value and its type.
data Dynamic = forall a. Dynamic (TypeRep a) a

instance Show Dynamic where
  showsPrec _ value = showString "<<" . shows (dynTypeRep value) . showString ">>"

instance Exception Dynamic

-- | Packs a value with its type.
toDyn :: Typeable a => a -> Dynamic
toDyn = Dynamic typeRep

-- | The value if it has the wanted type, and otherwise the default.
fromDyn :: Typeable a => Dynamic -> a -> a
fromDyn value other = fromMaybe other (fromDynamic value)

-- | The value, if it has the wanted type.
fromDynamic :: forall a. Typeable a => Dynamic -> Maybe a
fromDynamic (Dynamic rep x) = case eqTypeRep rep (typeRep :: TypeRep a) of
  Just HRefl -> Just x
  Nothing -> Nothing

-- | Applies a function to an argument, if their types fit.
dynApply :: Dynamic -> Dynamic -> Maybe Dynamic
dynApply (Dynamic (Fun wanted result) f) (Dynamic given x) | Just HRefl <- eqTypeRep wanted given = Just (Dynamic result (f x))
dynApply _ _ = Nothing

-- | 'dynApply' that throws.
dynApp :: Dynamic -> Dynamic -> Dynamic
dynApp f x = fromMaybe (errorWithoutStackTrace message) (dynApply f x)
  where
    message = "Type error in dynamic application.\nCan't apply function " ++ show f ++ " to argument " ++ show x

-- | The value's type.
dynTypeRep :: Dynamic -> SomeTypeRep
dynTypeRep (Dynamic rep _) = SomeTypeRep rep
