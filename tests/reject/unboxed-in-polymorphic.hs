-- exit: 1
-- stderr: unboxed-in-polymorphic.hs:9:
-- stderr: Int#
-- A type variable stands for a pointer.
{-# LANGUAGE MagicHash #-}
import GHC.Exts

main :: IO ()
main = print (I# (id 1#))
