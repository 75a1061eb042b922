-- exit: 1
-- stderr: argument-not-polymorphic.hs:10:
-- stderr: type mismatch
-- The argument must work at every type.
{-# LANGUAGE RankNTypes #-}
both :: (forall a. a -> a) -> (Char, Bool)
both f = (f 'a', f True)

main :: IO ()
main = print (both not)
