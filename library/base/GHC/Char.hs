{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Characters from their code points.
module GHC.Char (chr) where

import GHC.Base
import GHC.Show

-- | The character with a code point.
chr :: Int -> Char
chr code@(I# n) = if isTrue# (leWord# (int2Word# n) 0x10ffff##) then unsafeChr code else notACharacter code
{-# INLINE chr #-}

notACharacter :: Int -> Char
notACharacter code = errorWithoutStackTrace (showString "Prelude.chr: bad argument: " (showsPrec appPrec code ""))
{-# NOINLINE notACharacter #-}
