{-# LANGUAGE DerivingStrategies, TypeFamilies #-}

-- | Short Unicode strings. They are 'Text' under another name, which is UTF-8 already. Import this module qualified.
module Data.Text.Short
  ( ShortText, pack, fromString, unpack, toString, singleton, cons, snoc, uncons, unsnoc, null, length, all, any, find
  , findIndex, isPrefixOf, isSuffixOf, stripPrefix, stripSuffix, take, takeEnd, drop, dropEnd, replicate, takeWhile
  , takeWhileEnd, dropWhile, dropWhileEnd, dropAround, filter, splitAt, span, break, split, intersperse, intercalate
  , reverse, empty, append, concat, isAscii, indexMaybe, indexEndMaybe, (!?), splitAtEnd, spanEnd, breakEnd, foldl
  , foldl', foldr, fromText, toText, fromByteString, toByteString, fromShortByteString, toShortByteString, toBuilder
  ) where

import Control.DeepSeq (NFData)
import Data.Binary (Binary)
import Data.ByteString (ByteString)
import Data.ByteString.Builder (Builder, byteString)
import Data.ByteString.Short (ShortByteString, fromShort, toShort)
import qualified Data.Char as Char
import Data.Coerce (coerce)
import Data.Data (Data)
import Data.Hashable (Hashable)
import Data.Maybe (listToMaybe)
import Data.String (IsString)
import Data.Text (Text)
import qualified Data.Text as T
import Data.Text.Encoding (decodeUtf8', encodeUtf8)
import qualified GHC.Exts as Exts
import Language.Haskell.TH.Syntax (Lift)
import Prelude hiding
  ( all, any, break, concat, drop, dropWhile, filter, foldl, foldr, length, null, replicate, reverse, span, splitAt
  , take, takeWhile
  )
import Text.Printf (PrintfArg)

-- | A string of characters other than surrogates.
newtype ShortText = ShortText Text
  deriving newtype (Eq, Ord, Show, Read, Semigroup, Monoid, IsString, NFData, Hashable, Binary, PrintfArg)
  deriving stock (Data)

instance Lift ShortText

instance Exts.IsList ShortText where
  type Item ShortText = Char
  fromList = pack
  toList = unpack

-- | A copy, which keeps no larger text alive.
fromText :: Text -> ShortText
fromText = ShortText . T.copy

-- | The same characters.
toText :: ShortText -> Text
toText = coerce

-- | Decodes UTF-8, if it is valid.
fromByteString :: ByteString -> Maybe ShortText
fromByteString = either (const Nothing) (Just . fromText) . decodeUtf8'

-- | Decodes UTF-8, if it is valid.
fromShortByteString :: ShortByteString -> Maybe ShortText
fromShortByteString = fromByteString . fromShort

-- | As UTF-8.
toByteString :: ShortText -> ByteString
toByteString = encodeUtf8 . toText

-- | As UTF-8.
toShortByteString :: ShortText -> ShortByteString
toShortByteString = toShort . toByteString

-- | As UTF-8.
toBuilder :: ShortText -> Builder
toBuilder = byteString . toByteString

-- | The text of no characters.
empty :: ShortText
empty = mempty

-- | One after the other.
append :: ShortText -> ShortText -> ShortText
append = (<>)

-- | Each after the last.
concat :: [ShortText] -> ShortText
concat = mconcat

-- | Whether all characters are below 128.
isAscii :: ShortText -> Bool
isAscii = all Char.isAscii

-- | The character at a position, counted from the start or from the end.
indexMaybe, (!?), indexEndMaybe :: ShortText -> Int -> Maybe Char
indexMaybe text i = if i < 0 then Nothing else listToMaybe (unpack (drop i text))
(!?) = indexMaybe
indexEndMaybe text i = if i < 0 then Nothing else snd <$> unsnoc (dropEnd i text)

-- | Splits that many characters off the end.
splitAtEnd :: Int -> ShortText -> (ShortText, ShortText)
splitAtEnd count text = (dropEnd count text, takeEnd count text)

-- | 'span' and 'break' from the end.
spanEnd, breakEnd :: (Char -> Bool) -> ShortText -> (ShortText, ShortText)
spanEnd test text = (dropWhileEnd test text, takeWhileEnd test text)
breakEnd test = spanEnd (not . test)

-- | Folds from the left.
foldl, foldl' :: (a -> Char -> a) -> a -> ShortText -> a
foldl step start = T.foldl step start . toText
foldl' step start = T.foldl' step start . toText

-- | Folds from the right.
foldr :: (Char -> a -> a) -> a -> ShortText -> a
foldr step end = T.foldr step end . toText

-- | The text of those characters.
pack, fromString :: String -> ShortText
pack = coerce T.pack
fromString = coerce T.pack

-- | The characters.
unpack, toString :: ShortText -> String
unpack = coerce T.unpack
toString = coerce T.unpack

-- | The text of one character.
singleton :: Char -> ShortText
singleton = coerce T.singleton

-- | Adds a character in front.
cons :: Char -> ShortText -> ShortText
cons = coerce T.cons

-- | Adds a character at the end.
snoc :: ShortText -> Char -> ShortText
snoc = coerce T.snoc

-- | The first character and the rest.
uncons :: ShortText -> Maybe (Char, ShortText)
uncons = coerce T.uncons

-- | The last character and those before it.
unsnoc :: ShortText -> Maybe (ShortText, Char)
unsnoc = coerce T.unsnoc

-- | Whether there are no characters.
null :: ShortText -> Bool
null = coerce T.null

-- | The count of characters.
length :: ShortText -> Int
length = coerce T.length

-- | Whether all characters pass a test, or any does.
all, any :: (Char -> Bool) -> ShortText -> Bool
all = coerce T.all
any = coerce T.any

-- | The first character that passes a test.
find :: (Char -> Bool) -> ShortText -> Maybe Char
find = coerce T.find

-- | Its position.
findIndex :: (Char -> Bool) -> ShortText -> Maybe Int
findIndex = coerce T.findIndex

-- | Whether the second starts or ends with the first.
isPrefixOf, isSuffixOf :: ShortText -> ShortText -> Bool
isPrefixOf = coerce T.isPrefixOf
isSuffixOf = coerce T.isSuffixOf

-- | The second without the first, if it starts or ends with it.
stripPrefix, stripSuffix :: ShortText -> ShortText -> Maybe ShortText
stripPrefix = coerce T.stripPrefix
stripSuffix = coerce T.stripSuffix

-- | Cuts by a count, or repeats.
take, takeEnd, drop, dropEnd, replicate :: Int -> ShortText -> ShortText
take = coerce T.take
takeEnd = coerce T.takeEnd
drop = coerce T.drop
dropEnd = coerce T.dropEnd
replicate = coerce T.replicate

-- | Cuts or selects by a test.
takeWhile, takeWhileEnd, dropWhile, dropWhileEnd, dropAround, filter :: (Char -> Bool) -> ShortText -> ShortText
takeWhile = coerce T.takeWhile
takeWhileEnd = coerce T.takeWhileEnd
dropWhile = coerce T.dropWhile
dropWhileEnd = coerce T.dropWhileEnd
dropAround = coerce T.dropAround
filter = coerce T.filter

-- | Splits at a position.
splitAt :: Int -> ShortText -> (ShortText, ShortText)
splitAt = coerce T.splitAt

-- | Splits where a test first fails, or first holds.
span, break :: (Char -> Bool) -> ShortText -> (ShortText, ShortText)
span = coerce T.span
break = coerce T.break

-- | The pieces between the characters that pass a test.
split :: (Char -> Bool) -> ShortText -> [ShortText]
split = coerce T.split

-- | Puts a character between each two.
intersperse :: Char -> ShortText -> ShortText
intersperse = coerce T.intersperse

-- | Joins texts with a separator.
intercalate :: ShortText -> [ShortText] -> ShortText
intercalate = coerce T.intercalate

-- | The characters backwards.
reverse :: ShortText -> ShortText
reverse = coerce T.reverse
