-- exit: 1
-- stderr: overlapping-instances.hs:11:
-- stderr: overlap
-- Neither instance is marked.
{-# LANGUAGE FlexibleInstances #-}
class Name a where name :: a -> String
instance Name [a] where name _ = "list"
instance Name [Char] where name _ = "text"

main :: IO ()
main = putStrLn (name "x")
