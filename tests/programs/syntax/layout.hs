-- Blocks that only the parse-error rule closes, explicit braces, and statements that line up.
{-# LANGUAGE NondecreasingIndentation #-}
module Main (main,) where

import Control.Monad (when)

data Pair = Pair { left :: Int,
right :: Int } deriving Show

class Empty a where
instance Empty Int where {}

sign :: Int -> String
sign n = case n of
  0 -> zero
  _ | n < 0, odd n -> "odd negative"
    | otherwise -> other
    where other = "other"
  where zero = "zero"

(f `after` g) x = f (g x)
x : _ +++ y = x + y
infixl 4 +++

main :: IO ()
main = do
  print (let a = 1; b = 2 in a + b, [y | x <- [1, 2], let y = x * 2, y > 2])
  print (case Just 1 of Just n -> n, (do 1) + 1, if let t = True in t then 1 else 2)
  let { p = 1
  ; q = 2 } ;; print (p + q)
  if p > q
  then putStrLn "greater"
  else putStrLn "not greater"
  mapM_ (putStrLn . sign) [0, -3, 4]
  print ((succ `after` length) "ab", [1, 2] +++ 3, Pair { left = 1, right = 2 } { right = 3 })
  do return 1
     return 2
     >>= print
  {-# SCC "counted" #-} print 5
  when (p < q) $ do
  putStrLn "still inside"
  let pattern = 1; family = 2; as = 3; qualified = 4; rec = 5; forall = 6; (!) = (+)
  print (pattern ! family ! as ! qualified ! rec ! forall)
