-- | A persistent hash trie, as Bagwell's. A million keys are four or five levels deep, so a search misses the cache
-- a few times where a binary tree would miss it twenty.
module Control.Gear.Store.Trie (Trie, emptyTrie, lookupTrie, alterTrie, trieItems) where

import Data.Bits
import Data.ByteString (ByteString)
import qualified Data.ByteString as Bytes
import Data.Foldable (toList)
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import Data.Primitive.Array

-- | Values by byte strings.
data Trie a
  = Leaf !Word !ByteString !a -- ^ With its key's hash.
  | Branch !Word !(Array (Trie a)) -- ^ A child for each bit that is set.
  | Clash !(Map ByteString a) -- ^ Keys that have one hash.

-- | No keys.
emptyTrie :: Trie a
emptyTrie = Branch 0 emptyArray

-- | FNV-1a, with its high half folded into the low.
hashOf :: ByteString -> Word
hashOf key = hash `xor` (hash `unsafeShiftR` 32)
  where
    hash = Bytes.foldl' (\soFar byte -> (soFar `xor` fromIntegral byte) * 0x100000001b3) 0xcbf29ce484222325 key

bitsPerLevel :: Int
bitsPerLevel = 4

bitAt :: Int -> Word -> Word
bitAt used hash = 1 `unsafeShiftL` fromIntegral (hash `unsafeShiftR` used .&. (bit bitsPerLevel - 1))

positionOf :: Word -> Word -> Int
positionOf own present = popCount (present .&. (own - 1))

-- | A key's value.
lookupTrie :: ByteString -> Trie a -> Maybe a
lookupTrie key = go 0
  where
    !hash = hashOf key
    go !_ (Leaf otherHash other value) = if hash == otherHash && key == other then Just value else Nothing
    go _ (Clash values) = Map.lookup key values
    go used (Branch present children)
      | own .&. present == 0 = Nothing
      | otherwise = go (used + bitsPerLevel) (indexArray children (positionOf own present))
      where
        own = bitAt used hash

-- | Gives a key a value that is made from its old one.
alterTrie :: (Maybe a -> a) -> ByteString -> Trie a -> Trie a
alterTrie change key = go 0
  where
    !hash = hashOf key
    go !used leaf@(Leaf otherHash other value)
      | hash == otherHash && key == other = Leaf hash other (change (Just value))
      | used >= finiteBitSize hash = go used (Clash (Map.singleton other value))
      | otherwise = go used (Branch (bitAt used otherHash) (createArray 1 leaf (const (pure ()))))
    go _ (Clash values) = Clash (Map.alter (Just . change) key values)
    go used (Branch present children)
      | own .&. present == 0 = splice 0 (Leaf hash key (change Nothing))
      | otherwise = splice 1 (go (used + bitsPerLevel) (indexArray children position))
      where
        own = bitAt used hash
        position = positionOf own present
        after = sizeofArray children - position
        splice replaced !child = Branch (present .|. own) $
          createArray (position + 1 + after - replaced) child $ \new -> do
          copyArray new 0 children 0 position
          copyArray new (position + 1) children (position + replaced) (after - replaced)

-- | The keys and their values, in no order.
trieItems :: Trie a -> [(ByteString, a)]
trieItems (Leaf _ key value) = [(key, value)]
trieItems (Clash values) = Map.toList values
trieItems (Branch _ children) = concatMap trieItems (toList children)
