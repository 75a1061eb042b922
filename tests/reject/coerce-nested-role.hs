-- exit: 1
-- stderr: coerce-nested-role.hs:14:
-- stderr: type mismatch
-- The parameter reaches a family only through the recursion, which still makes it nominal.
{-# LANGUAGE TypeFamilies #-}
import Data.Coerce

type family F a

data Nest a = Here a | Deeper (Nest (F a))
newtype Age = Age Int

ages :: Nest Int -> Nest Age
ages = coerce

main :: IO ()
main = return ()
