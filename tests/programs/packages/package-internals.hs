{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- The inner modules that packages import.
import Control.Concurrent.STM (atomically)
import Control.Monad (replicateM)
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Short.Internal as Short
import qualified Data.IntMap as IntMap (fromList)
import qualified Data.IntMap.Internal.Debug as IntMap (showTree)
import qualified Data.IntSet as IntSet
import Data.List (sort, unfoldr)
import qualified Data.Set as Set
import qualified Data.Text.Internal.Lazy as Lazy
import qualified Data.Text.Lazy as Lazy (pack)
import qualified Data.Vector as V
import qualified Data.Vector.Fusion.Bundle as Bundle
import qualified Data.Vector.Generic as G
import qualified Data.Vector.Generic.New as New
import GHC.Exts
import GHC.IO.Handle (hDuplicate, hDuplicateTo)
import GHC.Integer.GMP.Internals
import GHC.Natural
import System.IO
import System.Posix
import qualified System.Random.SplitMix32 as Mix
import System.Random.Stateful

main = do
  putStr (Set.showTree (Set.fromList "abcd") ++ Set.showTreeWith False True (Set.fromList "abc"))
  putStr (IntSet.showTree (IntSet.fromList [1, 2, 70]) ++ IntMap.showTree (IntMap.fromList [(1, 'a'), (4, 'b')]))
  print (B.findSubstrings (B.pack "aa") (B.pack "aaabaa"), B.findSubstring (B.pack "x") B.empty)
  case Short.toShort (B.pack "abc") of Short.SBS bytes -> print (I# (sizeofByteArray# bytes), Short.SBS bytes)
  case Lazy.pack "ab" of Lazy.Chunk first Lazy.Empty -> print first
  let v = V.fromList [1 .. 6 :: Int]
  print (G.unstream (Bundle.zipWith (*) (Bundle.filter even (G.stream v)) (G.streamR v)) :: V.Vector Int)
  print (G.new (New.tail (G.clone v)), G.unstreamR (G.stream v) `asTypeOf` v)
  print (powModInteger 3 (-2) 11, recipModInteger 4 6, case gcdExtInteger 12 42 of (# g, _ #) -> g)
  print [case n of NatS# _ -> 0; NatJ# big -> Jp# big | n <- [2 ^ 64 - 1, 2 ^ 64]]
  let (g, h) = Mix.splitSMGen (Mix.mkSMGen 7)
  print (take 2 (unfoldr (Just . Mix.nextDouble) g), h, fst (Mix.nextInteger 5 (2 ^ 70) h), fst (Mix.nextFloat h))
  print (fst (Mix.bitmaskWithRejection32 9 g), fst (Mix.bitmaskWithRejection64 1000 g), fst (Mix.nextInt g))
  atomically (newTGenM (mkStdGen 1) >>= replicateM 3 . uniformRM (1, 9 :: Int)) >>= print
  createDirectory "folder" ownerModes
  saved <- hDuplicate stdout
  withFile "folder/file" WriteMode (\file -> hDuplicateTo file stdout >> putStr "hidden" >> hDuplicateTo saved stdout)
  [file, folder] <- mapM getFileStatus ["folder/file", "folder"]
  print (fileSize file, isRegularFile file, isDirectory folder, fileMode folder `intersectFileModes` accessModes)
  openDirStream "folder" >>= replicateM 4 . readDirStream >>= print . sort
