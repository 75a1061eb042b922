-- A container may be repeated no times, and a text takes no more room than its bytes.
-- max-allocated-mb: 30
import qualified Data.IntMap as IntMap
import qualified Data.IntSet as IntSet
import qualified Data.Map as Map
import Data.Semigroup (stimes)
import qualified Data.Sequence as Seq
import qualified Data.Set as Set
import qualified Data.Text as Text
import Data.Text.Lazy.Builder.RealFloat

main = do
  let both x = print [stimes count x | count <- [0, 3 :: Int]]
  both (Map.singleton 'a' ()) >> both (Set.singleton 'a') >> both (Seq.fromList "ab")
  both (IntMap.singleton 1 ()) >> both (IntSet.singleton 1)
  print (Text.replicate maxBound Text.empty, Text.replicate 2 (Text.pack "aé"), Text.replicate (-1) (Text.pack "a"))
  print (Text.length (Text.replicate 3000000 (Text.pack "ab")))
  print [formatRealFloat format (Just 0) (1.26e8 :: Double) | format <- [Exponent ..]]
