-- exit: 1
-- stderr: endless-instances.hs:10:
-- stderr: does not end
-- Each step needs two larger instances.
{-# LANGUAGE FlexibleContexts, FlexibleInstances, UndecidableInstances #-}
class Deep a where depth :: a -> Int
instance (Deep [a], Deep (Maybe a)) => Deep a where depth _ = 0

main :: IO ()
main = print (depth 'x')
