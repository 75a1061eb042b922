-- | The description of a type that is stored with its values. Two types are the same if these bytes are.
module Control.Gear.Store.Schema (schemaOf) where

import Control.Gear.Store.Form
import Control.Gear.Store.Wire
import Data.ByteString (ByteString)
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Data.Maybe (isJust)
import Data.Typeable.Internal

-- | The type, and the definitions of the declared types that it reaches, in the order of their first mention.
schemaOf :: TypeRep -> IO ByteString
schemaOf root = written $ \out -> do
  let text = writeBytes out . toUtf8
      list item items = writeCount out (length items) >> mapM_ item items
      writeType rep = do
        let (con, arguments) = splitTyConApp rep
        case (fixedForm con, parameterNumber con) of
          (Just form, _) -> writeCount out 0 >> text (formName form)
          (_, Just position) -> writeCount out 2 >> writeCount out position
          _ -> writeCount out 1 >> writeCount out (positions Map.! con)
        list writeType arguments
      writeVariant variant =
        text (variantName variant) >> list (\(label, rep) -> text label >> writeType rep) (variantFields variant)
  writeType root
  list (\con -> text (tyConName con) >> list writeVariant (variantsOf con)) (reverse reached)
  where
    (positions, reached) = visit (Map.empty, []) root
    visit (!seen, found) rep
      | isJust (fixedForm con) || isJust (parameterNumber con) || con `Map.member` seen =
          foldl' visit (seen, found) arguments
      | otherwise = foldl' visit (Map.insert con (Map.size seen) seen, con : found) (arguments ++ fields)
      where
        (con, arguments) = splitTyConApp rep
        fields = map snd (variantsOf con >>= variantFields)
