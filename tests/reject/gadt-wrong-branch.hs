-- exit: 1
-- stderr: gadt-wrong-branch.hs:10:
-- stderr: expected `a`
-- In this branch the result is an Int.
{-# LANGUAGE GADTs #-}
data Term a where
  Number :: Int -> Term Int

value :: Term a -> a
value (Number _) = True

main :: IO ()
main = putStrLn "must not run"
