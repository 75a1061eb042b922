{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Names for objects, which stay the same when the collector moves them.
module System.Mem.StableName (StableName, makeStableName, hashStableName, eqStableName) where

import GHC.Base

-- | Two are equal only if they were made of one object.
newtype StableName a = StableName Int
  deriving (Eq)

-- | The name of an object, which is not evaluated.
makeStableName :: a -> IO (StableName a)
makeStableName object = IO (\s -> case stableName# object s of (# t, name #) -> (# t, StableName (I# name) #))

-- | A number for a hash table.
hashStableName :: StableName a -> Int
hashStableName (StableName name) = name

-- | Equality across types.
eqStableName :: StableName a -> StableName b -> Bool
eqStableName (StableName a) (StableName b) = a == b
