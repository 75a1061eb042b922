{-# LANGUAGE MagicHash #-}

-- | Codecs, made from what the compiler says of a type. See Note [Variants] in the type checker.
module Control.Gear.Store.Codec (Codec, codecOf, encode, decode) where

import Control.Exception (try)
import Control.Gear.Store.Coding
import Control.Gear.Store.Form
import Control.Gear.Store.Wire
import Control.Monad
import Data.ByteString (ByteString)
import Data.Maybe (fromMaybe)
import Data.Proxy
import Data.Typeable.Internal
import GHC.Arr (listArray, unsafeAt)
import GHC.Base (Any, Int (..), getTag)
import Unsafe.Coerce (unsafeCoerce)

-- | The codec of any type. If the type has values that cannot be stored, writing one throws.
codecOf :: forall a. Typeable a => Codec a
codecOf = unsafeCoerce (codecFor [] (typeRep (Proxy @a)))

-- | A value's bytes, or the type of a part that cannot be stored.
encode :: Codec a -> a -> IO (Either TypeRep ByteString)
encode codec value = either (\(Refused part) -> Left part) Right <$> try (written (\out -> writeWith codec out value))

-- | The value, fully evaluated.
decode :: Codec a -> ByteString -> IO a
decode codec = newInput >=> readWith codec

-- | The first argument has the codecs that this one is part of, so that a recursive type gets a cycle.
codecFor :: [(TypeRep, Codec Any)] -> TypeRep -> Codec Any
codecFor enclosing rep = case fixedForm con of
  Just form -> fromMaybe (refusing rep) (formCodec form (map (\it -> (it, codecFor enclosing it)) arguments))
  Nothing -> fromMaybe self (lookup rep enclosing)
  where
    (con, arguments) = splitTyConApp rep
    self = declared rep [fieldsOf variant (map (field . snd) (variantFields variant)) | variant <- variantsOf con]
    field template
      | template == unknownRep = refusing rep
      | otherwise = codecFor ((rep, self) : enclosing) (instantiate arguments template)

instantiate :: [TypeRep] -> TypeRep -> TypeRep
instantiate arguments (Application f x) = Application (instantiate arguments f) (instantiate arguments x)
instantiate arguments (Constructor con)
  | Just position <- parameterNumber con, argument : _ <- drop position arguments = argument
  | otherwise = Constructor con

-- | The number of the constructor, and then its fields.
declared :: TypeRep -> [Codec Any] -> Codec Any
declared rep [] = refusing rep
declared _ variants = Codec write parse
  where
    count = length variants
    table = listArray (0, count - 1) variants
    write out value = do
      -- A newtype has no tag of its own.
      let !tag = if count == 1 then 0 else I# (getTag value)
      writeCount out tag
      writeWith (unsafeAt table tag) out value
    parse input = readCount input >>= \tag -> if tag < count then readWith (unsafeAt table tag) input else damaged
