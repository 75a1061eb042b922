-- exit: 1
-- stderr: lazy-pattern-unlifted.hs:8:
-- stderr: cannot be in a lazy pattern
{-# LANGUAGE MagicHash #-}
import GHC.Exts

next :: Int -> Int
next ~(I# x) = I# (x +# 1#)

main :: IO ()
main = print (next 1)
