-- stderr: missing-extensions.hs:5:5: error: `\case` needs the extension LambdaCase
-- stderr: needs the extension ViewPatterns
-- stderr: needs the extension MultiWayIf
-- stderr: needs the extension BlockArguments
f = \case _ -> 1
g (length -> n) = n
h x = if | x -> 1
main = id do return ()
