-- | Operations on text that check nothing. Positions count code units, which are bytes here whatever the names say.
module Data.Text.Unsafe
  ( Iter (..), iter, iter_, reverseIter, reverseIter_, unsafeHead, unsafeTail, lengthWord16, takeWord16, dropWord16
  , iterArray, lengthWord8, takeWord8, dropWord8, inlinePerformIO, inlineInterleaveST, unsafeDupablePerformIO
  ) where

import Control.Monad.ST (ST)
import Control.Monad.ST.Unsafe (unsafeDupableInterleaveST)
import Data.Text.Array (Array)
import Data.Text.Internal
import qualified Data.Text.Internal.Public as Public
import GHC.IO (unsafeDupablePerformIO)

-- | The character that starts at a position, and the distance to the next.
iter :: Text -> Int -> Iter
iter text i = case charAt text i of Iter c next -> Iter c (next - i)
{-# INLINE iter #-}

-- | 'iter' at an offset of an array.
iterArray :: Array -> Int -> Iter
iterArray array offset = iter (Public.text array offset 4) 0
{-# INLINE iterArray #-}

-- | The distance from the character that starts at a position to the next.
iter_ :: Text -> Int -> Int
iter_ text i = case iter text i of Iter _ width -> width

-- | The character whose last unit is at a position, and the negative distance to the last unit of the one before.
reverseIter :: Text -> Int -> (Char, Int)
reverseIter text i = case charBefore text (i + 1) of Iter c start -> (c, start - 1 - i)
{-# INLINE reverseIter #-}

-- | The distance of 'reverseIter'.
reverseIter_ :: Text -> Int -> Int
reverseIter_ text = snd . reverseIter text

-- | The first character of a text that is not empty.
unsafeHead :: Text -> Char
unsafeHead text = case charAt text 0 of Iter c _ -> c

-- | A text that is not empty, without its first character.
unsafeTail :: Text -> Text
unsafeTail text = dropWord16 (iter_ text 0) text

-- | O(1). The count of units.
lengthWord8, lengthWord16 :: Text -> Int
lengthWord8 = size
lengthWord16 = size

-- | O(1). The characters before a position, and those from it on.
takeWord8, dropWord8, takeWord16, dropWord16 :: Int -> Text -> Text
takeWord8 = takeWord16
dropWord8 = dropWord16
takeWord16 = slice 0
dropWord16 i text = slice i (size text) text

-- | 'unsafeDupablePerformIO'.
inlinePerformIO :: IO a -> a
inlinePerformIO = unsafeDupablePerformIO

-- | 'unsafeDupableInterleaveST'.
inlineInterleaveST :: ST s a -> ST s a
inlineInterleaveST = unsafeDupableInterleaveST
