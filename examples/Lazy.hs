-- | Small enough to watch: @idler step examples/Lazy.hs@.
module Main (main) where

import Prelude hiding (map)

{- HLINT ignore "Use foldr" -}

map :: (a -> b) -> [a] -> [b]
map f xs = case xs of
  [] -> []
  y : ys ->
    let fy = f y
        mfy = map f ys
     in fy : mfy

compose2 :: (b -> c) -> (a -> a -> b) -> a -> c
compose2 f g x = f (g x x)

main :: IO ()
main = print (map (compose2 not (&&)) [True, False])
