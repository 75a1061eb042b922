-- exit: 1
-- stderr: existential-escape.hs:8:
-- stderr: escape
-- The hidden type may not leave the match.
{-# LANGUAGE ExistentialQuantification #-}
data Box = forall a. Box a

open (Box x) = x

main :: IO ()
main = putStrLn "must not run"
