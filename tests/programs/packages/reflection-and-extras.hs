{-# LANGUAGE GADTs, OverloadedStrings #-}
-- The less common modules of base, transformers, containers, bytestring, text, array and pretty.
import Control.Applicative.Lift
import Control.Monad.Error
import Control.Monad.List
import Control.Monad.State
import Control.Monad.Trans.Accum
import qualified Control.Monad.Trans.RWS.CPS as RWS
import Control.Monad.Trans.Select
import qualified Control.Monad.Trans.Writer.CPS as Writer
import Data.Array.Storable
import Data.ByteString.Builder
import Data.ByteString.Builder.Extra
import qualified Data.ByteString.Builder.Prim as Prim
import qualified Data.ByteString.Lazy as Lazy
import Data.Data (gmapQ, toConstr)
import Data.Dynamic
import Data.Foldable
import Data.Functor.Classes
import Data.Functor.Compose
import Data.Functor.Reverse
import qualified Data.IntMap as IntMap
import Data.IntMap.Merge.Strict
import qualified Data.Map as Map
import Data.Monoid
import Data.Text ()
import qualified Data.Text.Encoding as Text
import qualified Data.Text.Foreign as Text
import Data.Tree
import Foreign (peekArray)
import GHC.Generics (from1, to1)
import Text.PrettyPrint.HughesPJClass (prettyShow)
import Type.Reflection

describe :: TypeRep a -> a -> String
describe rep value
  | Just HRefl <- eqTypeRep rep (typeRep @Int) = show (value + 1)
  | App list element <- rep, Just HRefl <- eqTypeRep list (typeRep @[]) = unwords (map (describe element) value)
  | Fun from to <- rep = show from ++ " to " ++ show to
  | otherwise = withTypeable rep (show (typeOf (Just value)))

main :: IO ()
main = do
  mapM_ (\(Dynamic rep value) -> putStrLn (describe rep value)) [toDyn [[1 :: Int], [2]], toDyn not, toDyn 'c']
  print (fromDynamic (toDyn not `dynApp` toDyn True) :: Maybe Bool, dynApply (toDyn not) (toDyn 'c'))
  print (SomeTypeRep (typeRep @(Either Int)), splitApps (typeRep @(Either Int Bool)))

  print (runErrors (traverse (\n -> if even n then pure n else failure [n]) [1 .. 5 :: Int]))
  print (toList (Reverse [1 .. 3 :: Int]), runState (traverse (\n -> state (\s -> (s, s + n))) (Reverse [1, 2, 3 :: Int])) 0)
  print (runAccum (add [1] >> looks length >>= add . pure >> look) [0 :: Int])
  print (runSelect (replicateM 3 (select ($ True))) (== [True, False, True]))
  print (Writer.runWriter (Writer.censor reverse (Writer.tell "ab") >> Writer.listen (Writer.tell ['c'])))
  print (RWS.runRWS (RWS.ask >>= RWS.tell . Sum >> RWS.modify succ >> RWS.local (* 2) (RWS.listen (RWS.ask >>= RWS.tell . Sum))) (5 :: Int) 'a')
  print (runState (runErrorT ((put 1 >> fail "no") `mplus` (modify (+ 1) >> throwError "again"))) 0 :: (Either String (), Int))
  print (runState (runListT (ListT (pure [1, 2, 3 :: Int]) >>= \n -> modify (+ n) >> guard (odd n) >> get)) 0)

  let (left, right) = (IntMap.fromList [(-1, 'a'), (2, 'b'), (5, 'c')], IntMap.fromList [(2, 'x'), (3, 'y')])
  print (merge preserveMissing dropMissing (zipWithMatched (const max)) left right)
  mergeA (traverseMissing (\k x -> x <$ print k)) (filterAMissing (\k _ -> False <$ print k)) (zipWithAMatched (\k x _ -> x <$ print k)) left right >>= print
  print (Compose (Map.singleton 'k' (Node 'a' [Node 'b' []])), liftEq2 (/=) (==) (Map.singleton 'a' 'v') (Map.singleton 'b' 'v'))
  print (toConstr left, gmapQ toConstr left, to1 (fmap succ (from1 (Node 'a' []))) :: Tree Char)

  let escape = Prim.condB (== 10) (Prim.liftFixedToBounded (const ('\\', 'n') Prim.>$< (Prim.char7 Prim.>*< Prim.char7))) Prim.word8Hex
  print (toLazyByteString (Text.encodeUtf8BuilderEscaped escape "a\né"))
  print (Lazy.toChunks (toLazyByteStringWith (safeStrategy 64 64) "end" (word16Host 0x4142 <> byteStringInsert "own" <> byteStringCopy "copy")))
  Text.useAsPtr "a\x1F600" (\start count -> peekArray (fromIntegral count) start) >>= print
  grid <- newListArray ((0, 0), (1, 1)) [1 ..] :: IO (StorableArray (Int, Int) Double)
  writeArray grid (1, 0) 9 >> withStorableArray grid (peekArray 4) >>= print
  putStrLn (prettyShow (Just (Left 1 :: Either Int ()), ['a', 'b'], [1 .. 40 :: Int]))
