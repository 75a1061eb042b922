-- exit: 1
-- stderr: family-conflict.hs:8:
-- stderr: conflicts
-- Two equations overlap and disagree.
{-# LANGUAGE TypeFamilies #-}
type family Size a
type instance Size [a] = Int
type instance Size [Char] = Bool

main :: IO ()
main = putStrLn "must not run"
