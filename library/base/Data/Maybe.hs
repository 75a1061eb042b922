{-# LANGUAGE NoImplicitPrelude #-}

-- | Values that may be missing.
module Data.Maybe
  ( Maybe (..), maybe, isJust, isNothing, fromJust, fromMaybe, listToMaybe, maybeToList, catMaybes, mapMaybe
  ) where

import GHC.Base
import GHC.Stack.Types (HasCallStack)

-- | The default, or the function applied to the value.
maybe :: b -> (a -> b) -> Maybe a -> b
maybe missing _ Nothing = missing
maybe _ f (Just a) = f a
{-# INLINE maybe #-}

-- | Whether there is a value.
isJust :: Maybe a -> Bool
isJust Nothing = False
isJust (Just _) = True

-- | Whether there is no value.
isNothing :: Maybe a -> Bool
isNothing Nothing = True
isNothing (Just _) = False

-- | The value, which must be there.
fromJust :: HasCallStack => Maybe a -> a
fromJust Nothing = error "Maybe.fromJust: Nothing"
fromJust (Just a) = a

-- | The value, or a default.
fromMaybe :: a -> Maybe a -> a
fromMaybe missing Nothing = missing
fromMaybe _ (Just a) = a
{-# INLINE fromMaybe #-}

-- | The first element, if any.
listToMaybe :: [a] -> Maybe a
listToMaybe = foldr (\a _ -> Just a) Nothing
{-# INLINE listToMaybe #-}

-- | A list of at most one element.
maybeToList :: Maybe a -> [a]
maybeToList value = build (\cons nil -> maybe nil (`cons` nil) value)
{-# INLINE maybeToList #-}

-- | The values that are there.
catMaybes :: [Maybe a] -> [a]
catMaybes = mapMaybe id
{-# INLINE catMaybes #-}

-- | The results that are there.
mapMaybe :: (a -> Maybe b) -> [a] -> [b]
mapMaybe f as = build (\cons nil -> foldr (\a rest -> case f a of { Nothing -> rest; Just b -> cons b rest }) nil as)
{-# INLINE mapMaybe #-}
