-- | What a program gets when it imports "Data.Vector.Internal.Check". Each takes a file, a line and a function's name.
module Data.Vector.Internal.Check.Public
  (Checks (..), doChecks, error, internalError, check, checkIndex, checkLength, checkSlice) where

import qualified Data.Vector.Internal.Check as Own
import Prelude hiding (error)

-- | Who is at fault if a check fails.
data Checks = Bounds | Unsafe | Internal
  deriving (Eq)

-- | Whether checks of that kind are made.
doChecks :: Checks -> Bool
doChecks = (== Bounds)
{-# INLINE doChecks #-}

error, internalError :: String -> Int -> String -> String -> a
error file line function message = errorWithoutStackTrace (concat [file, ":", show line, " (", function, "): ", message])
internalError = error

check :: String -> Int -> Checks -> String -> String -> Bool -> a -> a
check file line kind function message holds result =
  if doChecks kind && not holds then error file line function message else result
{-# INLINE check #-}

checkIndex :: String -> Int -> Checks -> String -> Int -> Int -> a -> a
checkIndex _ _ kind _ index count = if doChecks kind then Own.checkIndex index count else id
{-# INLINE checkIndex #-}

checkLength :: String -> Int -> Checks -> String -> Int -> a -> a
checkLength _ _ kind _ count = if doChecks kind then Own.checkLength count else id
{-# INLINE checkLength #-}

checkSlice :: String -> Int -> Checks -> String -> Int -> Int -> Int -> a -> a
checkSlice _ _ kind _ start width count = if doChecks kind then Own.checkSlice start width count else id
{-# INLINE checkSlice #-}
