-- exit: 1
-- stderr: family-not-injective.hs:9:
-- stderr: Element
-- Equal results do not make equal arguments.
{-# LANGUAGE TypeFamilies #-}
type family Element c

same :: c -> d -> Element c -> Element d
same _ _ x = x

main :: IO ()
main = putStrLn "must not run"
