{-# LANGUAGE BangPatterns #-}
-- args: 2000 100
-- max-allocated-mb: 2.3
-- bench-args: 300000 10000
-- Data.Map under a stream of updates, then regrouped, merged and queried by range.
import Data.List (foldl', unfoldr)
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import Data.Maybe (mapMaybe)
import System.Environment (getArgs)

data Currency = Euro | Pound | Yen | Franc deriving (Eq, Ord, Show, Enum, Bounded)

data Account = Account {owner :: !Int, currency :: !Currency} deriving (Eq, Ord, Show)

data Event = Deposit Account Int | Transfer Account Account Int | Close Account

randoms :: Int -> [Int]
randoms = map (`div` 256) . tail . iterate (\s -> (s * 1103515245 + 12345) `mod` 2147483648)

events :: Int -> [Event]
events owners = unfoldr next (randoms 7)
  where
    account r = Account (r `div` 4 `mod` owners) (toEnum (r `mod` 4))
    next (kind : a : b : amount : rest) = Just (event, rest)
      where
        event = case kind `mod` 10 of
          0 -> Close (account a)
          k | k < 5 -> Deposit (account a) (amount `mod` 1000)
          _ -> Transfer (account a) (account b) (amount `mod` 500)
    next _ = Nothing

apply :: Map Account Int -> Event -> Map Account Int
apply !ledger event = case event of
  Deposit to amount -> Map.insertWith (+) to amount ledger
  Close account -> Map.delete account ledger
  Transfer from to amount
    | Map.findWithDefault 0 from ledger >= amount ->
        Map.insertWith (+) to amount (Map.adjust (subtract amount) from ledger)
    | otherwise -> ledger

main :: IO ()
main = do
  [count, owners] <- map read <$> getArgs
  let ledger = foldl' apply Map.empty (take count (events owners))
      (rich, poor) = Map.partition (> 1000) ledger
      perOwner = Map.unionWith (+) (Map.mapKeysWith (+) owner rich) (Map.mapKeysWith max owner poor)
      floors = mapMaybe (`Map.lookupLE` perOwner) [0, 3 .. owners]
  print (Map.size ledger, Map.size rich)
  print (Map.toList (Map.mapKeysWith (+) currency ledger))
  print (maximum [(total, who) | (who, total) <- Map.toList perOwner])
  print (sum (map snd floors))
