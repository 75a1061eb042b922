-- | Values that carry their types.
module Data.Dynamic (Dynamic, toDyn, fromDyn, fromDynamic, dynApply, dynApp, dynTypeRep, Typeable) where

import Control.Exception
import Data.Maybe
import Data.Typeable
import GHC.Base (Any)
import Unsafe.Coerce (unsafeCoerce)

-- | A value and its type.
data Dynamic = Dynamic TypeRep Any

instance Show Dynamic where
  showsPrec _ value = showString "<<" . shows (dynTypeRep value) . showString ">>"

instance Exception Dynamic

-- | Packs a value with its type.
toDyn :: Typeable a => a -> Dynamic
toDyn x = Dynamic (typeOf x) (unsafeCoerce x)

-- | The value if it has the wanted type, and otherwise the default.
fromDyn :: Typeable a => Dynamic -> a -> a
fromDyn value other = fromMaybe other (fromDynamic value)

-- | The value, if it has the wanted type.
fromDynamic :: forall a. Typeable a => Dynamic -> Maybe a
fromDynamic (Dynamic rep x) = if rep == typeRep (Proxy :: Proxy a) then Just (unsafeCoerce x) else Nothing

-- | Applies a function to an argument, if their types fit.
dynApply :: Dynamic -> Dynamic -> Maybe Dynamic
dynApply (Dynamic function f) (Dynamic argument x) = (`Dynamic` unsafeCoerce f x) <$> funResultTy function argument

-- | 'dynApply' that throws.
dynApp :: Dynamic -> Dynamic -> Dynamic
dynApp f x = fromMaybe (errorWithoutStackTrace message) (dynApply f x)
  where
    message = "Type error in dynamic application.\nCan't apply function " ++ show f ++ " to argument " ++ show x

-- | The value's type.
dynTypeRep :: Dynamic -> TypeRep
dynTypeRep (Dynamic rep _) = rep
