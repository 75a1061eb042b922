-- | Version numbers.
module Data.Version (Version (..), makeVersion, showVersion, parseVersion) where

import Data.Char (isAlphaNum, isDigit)
import Data.List (intercalate, sort)
import Text.ParserCombinators.ReadP (ReadP, char, many, munch1, sepBy1)

-- | Numbers, most significant first, and tags in no order.
data Version = Version {versionBranch :: [Int], versionTags :: [String]}
  deriving (Read, Show)

instance Eq Version where
  Version a tagsA == Version b tagsB = a == b && sort tagsA == sort tagsB

instance Ord Version where
  compare a b = compare (versionBranch a) (versionBranch b)

-- | A version without tags.
makeVersion :: [Int] -> Version
makeVersion branch = Version branch []

-- | As in @1.2.3-tag@.
showVersion :: Version -> String
showVersion (Version branch tags) = intercalate "-" (intercalate "." (map show branch) : tags)

-- | Reads what 'showVersion' shows.
parseVersion :: ReadP Version
parseVersion = Version <$> sepBy1 (read <$> munch1 isDigit) (char '.') <*> many (char '-' *> munch1 isAlphaNum)
