{-# LANGUAGE DataKinds, TypeOperators #-}
-- Instances that are easy to leave out, or to get slightly wrong.
import Control.Applicative
import qualified Control.Category as Category
import Control.Exception
import Control.Monad.Fix
import Data.Array
import Data.Char
import Data.Fixed
import Data.Functor.Contravariant
import Data.Functor.Product
import Data.List.NonEmpty (NonEmpty (..))
import Data.Semigroup (stimes)
import Data.Typeable
import GHC.Num (integerLog2)
import GHC.TypeLits
import System.Exit
import Text.Read (readMaybe)

data Thirds

instance HasResolution Thirds where resolution _ = 3

failure :: a -> IO ()
failure x = (evaluate x >> putStrLn "no failure") `catch` \(ErrorCall message) -> putStrLn message

main :: IO ()
main = do
  let nan = 0 / 0 :: Double
      inferred x = showFixed True x
  print [compared (Just nan) (Just 1) | compared <- [(<), (<=), (>), (>=)]]
  print [compared (nan :| []) (1 :| []) | compared <- [(<), (<=), (>), (>=)]]
  print [(a < b, a <= b, a > b, a >= b) | a <- [Nothing, Just 'a'], b <- [Nothing, Just 'a', Just 'b']]
  print (map readMaybe ["1.239", "-1.239", "1e2", "0x10", "(-1.5)"] :: [Maybe Centi])
  print (2 / 3 :: Fixed 1000, read "0.29" :: Fixed 4, read "0.339" :: Fixed Thirds)
  putStrLn (inferred (1.5 :: Milli) ++ ' ' : inferred (1.5 :: Centi))
  print [showsPrec precedence (listArray (1, 1 :: Int) "a") "" | precedence <- [10, 11]]
  print (typeOf (Just 'a', [Just ()], not))
  print (range (UppercaseLetter, TitlecaseLetter))
  let corner n = (n, n, n, n, n, n, n, n, n, n, n, n, n, n, n :: Int)
  print (rangeSize (corner 0, corner 1))
  print (getOp (sqrt (Op id) ** 3) (4 :: Double), mfix (const (Pair (Just 'a') "bc")))
  print (read "3" :: SomeNat, read "\"a\"" :: SomeSymbol, integerLog2 1024)
  print (Category.id Category.. Refl :: Int :~: Int, Category.id Category.. HRefl :: Int :~~: Int)
  failure (foldr1 const (listArray (1, 0 :: Int) ""))
  failure (foldl1 const (listArray (1, 0 :: Int) ""))
  failure (maximum (ZipList ""))
  failure (stimes (0 :: Int) (Left 'a' :: Either Char ()))
  exitWith (ExitFailure 0) `catch` \e -> print (e :: IOException)
