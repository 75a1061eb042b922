-- exit: 1
-- stderr: unboxed-string-pattern.hs:8:
-- stderr: cannot be a pattern
{-# LANGUAGE MagicHash #-}
import GHC.Exts

isA :: Addr# -> Bool
isA "a"# = True
isA _ = False

main :: IO ()
main = print (isA "a"#)
