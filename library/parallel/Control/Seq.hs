-- | Sequential strategies, which say how much of a value to evaluate but not in what order.
module Control.Seq
  ( Strategy, using, withStrategy, r0, rseq, rdeepseq
  , seqList, seqListN, seqListNth, seqFoldable, seqMap, seqArray, seqArrayBounds
  , seqTuple2, seqTuple3, seqTuple4, seqTuple5, seqTuple6, seqTuple7, seqTuple8, seqTuple9
  ) where

import Control.DeepSeq (NFData (..), liftRnf, rwhnf)
import Data.Array (Array, bounds)
import Data.Foldable (toList)
import Data.Map (Map)
import qualified Data.Map as Map

infixl 0 `using`

-- | Evaluates part of a value.
type Strategy a = a -> ()

-- | The value, once the strategy has run on it.
using :: a -> Strategy a -> a
using a strategy = strategy a `seq` a

-- | 'using', flipped.
withStrategy :: Strategy a -> a -> a
withStrategy = flip using

-- | Evaluates nothing.
r0 :: Strategy a
r0 _ = ()

-- | Evaluates to weak head normal form.
rseq :: Strategy a
rseq = rwhnf

-- | Evaluates in full.
rdeepseq :: NFData a => Strategy a
rdeepseq = rnf

-- | Evaluates each element.
seqList :: Strategy a -> Strategy [a]
seqList = liftRnf

-- | Evaluates the first elements.
seqListN :: Int -> Strategy a -> Strategy [a]
seqListN n strategy = seqList strategy . take n

-- | Evaluates the element at an index, if there is one.
seqListNth :: Int -> Strategy a -> Strategy [a]
seqListNth n strategy = seqListN 1 strategy . drop n

-- | Evaluates each element.
seqFoldable :: Foldable t => Strategy a -> Strategy (t a)
seqFoldable strategy = seqList strategy . toList

-- | Evaluates each key and value.
seqMap :: Strategy k -> Strategy v -> Strategy (Map k v)
seqMap onKey onValue = seqList (seqTuple2 onKey onValue) . Map.toList

-- | Evaluates each element.
seqArray :: Strategy a -> Strategy (Array i a)
seqArray = seqFoldable

-- | Evaluates the bounds.
seqArrayBounds :: Strategy i -> Strategy (Array i a)
seqArrayBounds strategy = seqTuple2 strategy strategy . bounds

-- | Evaluates each part of a pair.
seqTuple2 :: Strategy a -> Strategy b -> Strategy (a, b)
seqTuple2 sa sb (a, b) = sa a `seq` sb b

-- | Evaluates each part of a triple.
seqTuple3 :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
seqTuple3 sa sb sc (a, b, c) = sa a `seq` sb b `seq` sc c

-- | Evaluates each part of a 4-tuple.
seqTuple4 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy (a, b, c, d)
seqTuple4 sa sb sc sd (a, b, c, d) = sa a `seq` sb b `seq` sc c `seq` sd d

-- | Evaluates each part of a 5-tuple.
seqTuple5 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy (a, b, c, d, e)
seqTuple5 sa sb sc sd se (a, b, c, d, e) =
  sa a `seq` sb b `seq` sc c `seq` sd d `seq` se e

-- | Evaluates each part of a 6-tuple.
seqTuple6
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy (a, b, c, d, e, f)
seqTuple6 sa sb sc sd se sf (a, b, c, d, e, f) =
  sa a `seq` sb b `seq` sc c `seq` sd d `seq` se e `seq` sf f

-- | Evaluates each part of a 7-tuple.
seqTuple7
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy (a, b, c, d, e, f, g)
seqTuple7 sa sb sc sd se sf sg (a, b, c, d, e, f, g) =
  sa a `seq` sb b `seq` sc c `seq` sd d `seq` se e `seq` sf f `seq` sg g

-- | Evaluates each part of a 8-tuple.
seqTuple8
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy h -> Strategy (a, b, c, d, e, f, g, h)
seqTuple8 sa sb sc sd se sf sg sh (a, b, c, d, e, f, g, h) =
  sa a `seq` sb b `seq` sc c `seq` sd d `seq` se e `seq` sf f `seq` sg g `seq` sh h

-- | Evaluates each part of a 9-tuple.
seqTuple9
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e
  -> Strategy f -> Strategy g -> Strategy h -> Strategy i -> Strategy (a, b, c, d, e, f, g, h, i)
seqTuple9 sa sb sc sd se sf sg sh si (a, b, c, d, e, f, g, h, i) =
  sa a `seq` sb b `seq` sc c `seq` sd d `seq` se e `seq` sf f `seq` sg g `seq` sh h `seq` si i
